// A state's members of Congress on one day, with their parties
WITH 'New Jersey' AS state, date('2019-06-01') AS day
MATCH (:State {name: state})<-[:FROM]-(person:Person)-[term:MEMBER_OF]->(chamber:Office),
  (person)-[membership:AFFILIATED_TO]->(party:Party)
WHERE chamber.role IN ['senator', 'congressperson']
  AND all(fact IN [term, membership] WHERE fact.start <= day <= coalesce(fact.end, day))
RETURN person, term, chamber, membership, party
