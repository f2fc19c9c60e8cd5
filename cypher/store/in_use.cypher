RETURN {
  labels: COLLECT { MATCH (entity:Entity) UNWIND labels(entity) AS label RETURN DISTINCT label },
  types: COLLECT { MATCH (:Entity)-[fact]->(:Entity) RETURN DISTINCT type(fact) }
}
