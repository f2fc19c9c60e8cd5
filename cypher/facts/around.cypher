// The facts that start at each entity, and for those in $both_ways some that end there.
UNWIND $ids AS id
MATCH (entity:Entity {id: id})
RETURN id, entity.name AS name, labels(entity) AS labels, [
  (entity)-[fact:%relations]->(tail:Entity) |
  [fact.id, toLower(type(fact)), tail.id, tail.name, labels(tail), toStringOrNull(fact.start), toStringOrNull(fact.end)]
] AS outgoing, COLLECT {
  WITH entity WHERE entity.id IN $both_ways
  MATCH (head:Entity)-[fact:%relations]->(entity)
  RETURN [head.id, toLower(type(fact))] ORDER BY head.id LIMIT 1000
} AS incoming
