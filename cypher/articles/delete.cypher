// With its paragraphs, tuples and predictions, and any outlet, topic, label, corpus or creator that only it had.
MATCH (article:Article {id: $id})
WITH article, [(article)--(shared:Outlet|Topic|Label|Corpus|Creator) | shared] AS shared,
  [(article)-[:HAS_PARAGRAPH]->(paragraph) | paragraph] AS paragraphs,
  [(article)-[:HAS_PARAGRAPH]->()-[:STATES]->(tuple) | tuple] AS tuples,
  [(article)-[:HAS_PARAGRAPH]->()-[:MENTIONS]->(gone:Retracted) | gone] AS retracted
FOREACH (node IN tuples + paragraphs + [(article)-[:PREDICTED]->(made) | made] + article | DETACH DELETE node)
WITH shared + retracted AS others
CALL (others) {
  UNWIND others AS node
  WITH DISTINCT node WHERE node.corrected IS NULL AND node.has_profile IS NULL AND NOT (node)--()
  DELETE node
}
RETURN true
