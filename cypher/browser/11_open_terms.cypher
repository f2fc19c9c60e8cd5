// Open terms that no source has vouched for in a year, oldest first
MATCH (person:Person)-[term:MEMBER_OF]->(office:Office)
WHERE term.end IS NULL AND term.known_until < date() - duration({years: 1})
RETURN person.name AS person, office.name AS office, toString(term.known_until) AS known_until
ORDER BY known_until, office
