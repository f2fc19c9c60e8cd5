UNWIND $ids AS id
MATCH (:Entity {id: id})-[fact:%relations]->(tail:Entity) WHERE type(fact) IN $types
WITH DISTINCT id, toLower(type(fact)) AS relation, tail ORDER BY tail.name
RETURN collect([id, relation, [tail.id, coalesce(tail.name, tail.id)] + coalesce(tail.aliases, [])])
