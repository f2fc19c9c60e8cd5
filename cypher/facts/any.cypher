MATCH (head:Entity)-[fact:%relations]->(tail:Entity) WHERE head <> tail
WITH * LIMIT 1
RETURN collect([head.id, type(fact), tail.id])
