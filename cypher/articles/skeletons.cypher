UNWIND $ids AS id
MATCH (article:Article {id: id})
RETURN id, COLLECT {
  MATCH (article)-[:HAS_PARAGRAPH]->(paragraph)-[:STATES]->(tuple) WHERE tuple.rejected IS NULL
  RETURN [paragraph.index, tuple.clause_type, tuple.predicate, tuple.parse] ORDER BY paragraph.index, tuple.number
} AS tuples
