UNWIND $entities AS row
MATCH (entity:Entity {id: row.id})
REMOVE entity:$(row.lost)
SET entity += row.properties, entity:$(row.gained)
