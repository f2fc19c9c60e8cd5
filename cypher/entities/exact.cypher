CALL () {
  MATCH (entity:Entity {id: $name}) RETURN entity
  UNION
  MATCH (entity:Entity {name: $name}) RETURN entity
}
RETURN collect(entity {.id, .name, .aliases, labels: labels(entity)})
