// The cabinet on one day
WITH date('2018-01-01') AS day
MATCH (person:Person)-[term:MEMBER_OF]->(office:Office {role: 'cabinet member'})
WHERE term.start <= day <= coalesce(term.end, term.known_until)
RETURN office.name AS office, person.name AS holder, toString(term.start) AS since
ORDER BY office
