// An entity made in Browser may have no id yet.
MATCH (entity:Entity) WHERE entity.id IS NULL
SET entity.id = coalesce(entity.id, randomUUID())
