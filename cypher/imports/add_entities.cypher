UNWIND $entities AS row
MERGE (entity:Entity {id: row.id})
ON CREATE SET entity:%label, entity += row
