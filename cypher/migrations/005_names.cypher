MATCH (article:Article) WHERE NOT (article)-[:NAMES]->()
CALL (article) {
  MATCH (article)-[:HAS_PARAGRAPH]->()-[:MENTIONS]->(entity)
  WITH DISTINCT entity
  CREATE (article)-[:NAMES]->(entity)
} IN TRANSACTIONS OF 500 ROWS;
