// An entity made in Browser may have no id yet, or a number for one.
MATCH (entity:Entity) WHERE valueType(entity.id) <> 'STRING NOT NULL'
// Taking the lock first keeps two readers from giving it two ids.
SET entity.identifying = true REMOVE entity.identifying
WITH entity, toStringOrNull(entity.id) AS text WHERE valueType(entity.id) <> 'STRING NOT NULL'
SET entity.id = CASE WHEN text IS NULL OR EXISTS { (:Entity {id: text}) } THEN randomUUID() ELSE text END
