UNWIND $ids AS id
MATCH (head:Entity)-->(:Entity {id: id})
RETURN collect(DISTINCT head.id)
