MATCH (article)-[:NAMES]->(entity)
WITH entity, collect(id(article)) AS articles
WITH * WHERE entity:Entity
RETURN collect([toString(entity.id), articles])
