// Who changed party, and when
MATCH (old:Party)<-[left:AFFILIATED_TO]-(person:Person)-[joined:AFFILIATED_TO]->(new:Party)
WHERE old <> new AND left.end <= joined.start
RETURN person.name AS person, old.name AS left, new.name AS joined, toString(joined.start) AS day
ORDER BY day DESC
