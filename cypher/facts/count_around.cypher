UNWIND $ids AS id
MATCH (entity:Entity {id: id})
RETURN sum(COUNT { (entity)-[:%relations]-() })
