// What articles say of it stays attached, so that an undo brings that back too.
UNWIND $ids AS id
MATCH (entity:Entity {id: id})
REMOVE entity:$(labels(entity))
SET entity:Retracted
WITH entity WHERE NOT (entity)--()
DELETE entity
