MATCH (:Change {id: $id})-[:HAS_PART]->(part) WHERE $parts IS NULL OR part.index IN $parts
RETURN part.content ORDER BY part.index
