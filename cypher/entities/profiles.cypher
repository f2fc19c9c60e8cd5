// Every entity, or those in $ids, with the offices, states and parties that tell namesakes apart.
CALL () {
  UNWIND $ids AS id MATCH (entity:Entity {id: id}) RETURN entity
  UNION
  WITH $ids AS ids WHERE ids IS NULL MATCH (entity:Entity) RETURN entity
}
RETURN collect({
  id: entity.id, name: entity.name, labels: labels(entity), properties: properties(entity),
  facts: COLLECT {
    MATCH (entity)-[fact:%relations]->(tail:Entity) WHERE tail.name IS NOT NULL AND NOT tail:Period|Ideology AND
%holds_at
    RETURN [
      type(fact), toString(tail.name), tail:Organization, tail.role,
      toStringOrNull(fact.start), toStringOrNull(fact.end), toStringOrNull(fact.known_until)
    ]
  }
})
