MATCH (entity:Entity)-[fact]-(other:Entity) WHERE entity.id %test
RETURN entity, fact, other LIMIT 300
