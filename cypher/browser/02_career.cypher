// A career, with its sources
MATCH (:Entity {name: 'Joe Biden'})-[term:MEMBER_OF]->(office:Office)
RETURN office.name AS office, toString(term.start) AS start, toString(term.end) AS end, term.source AS source
ORDER BY start
