// NAMES sums up whom an article mentions, so that counting by entity need not visit every paragraph.
// Only a tuple that an analyst corrected can be about anyone else.
UNWIND $ids AS id
MATCH (article:Article {id: id})
FOREACH (old IN [(article)-[link:NAMES]->() | link] | DELETE old)
FOREACH (entity IN COLLECT {
  MATCH (article)-[:HAS_PARAGRAPH]->()-[:MENTIONS]->(entity) RETURN entity
  UNION
  WITH article WHERE NOT $are_new
  MATCH (article)-[:HAS_PARAGRAPH]->()-[:STATES]->({corrected: true})-[:SUBJECT|OBJECT]->(entity) RETURN entity
} | CREATE (article)-[:NAMES]->(entity))
