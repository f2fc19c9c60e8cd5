MATCH (entity:Entity) RETURN collect([toString(entity.id), labels(entity)])
