UNWIND $ids AS id
MATCH (entity:Entity {id: id})
RETURN collect([id, toString(entity.name)])
