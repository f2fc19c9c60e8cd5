MATCH ()-[:NAMES]->(entity:Entity) RETURN entity.id LIMIT 1
