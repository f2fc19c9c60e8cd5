// Who left an office and came back to it
MATCH (person:Person)-[first:MEMBER_OF]->(office:Office)<-[again:MEMBER_OF]-(person)
WHERE first.end < again.start
RETURN person.name AS person, office.name AS office, toString(first.end) AS left, toString(again.start) AS returned
ORDER BY returned DESC
