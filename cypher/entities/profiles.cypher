// Every entity, or those in $ids, with the offices, states and parties that tell namesakes apart.
CALL () {
  UNWIND $ids AS id MATCH (entity:Entity {id: id}) RETURN entity
  UNION
  WITH $ids AS ids WHERE ids IS NULL MATCH (entity:Entity) RETURN entity
}
RETURN collect(entity {
  .id, .name, .aliases, .external_ids,
  labels: labels(entity),
  terms: [(entity)-[term:MEMBER_OF]->(office:Entity) WHERE office.name IS NOT NULL | {
    office: toString(office.name), role: office.role, start: toStringOrNull(term.start), end: toStringOrNull(term.end)
  }],
  states: [(entity)-[:FROM]->(state:Entity) | toString(state.name)],
  parties: [(entity)-[:AFFILIATED_TO]->(party:Entity) | toString(party.name)]
})
