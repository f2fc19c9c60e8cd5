MATCH (article:Article) WHERE NOT (article)-[:NAMES]->()
CALL (article) {
  MATCH (article)-[:HAS_PARAGRAPH]->()-[:MENTIONS]->(entity)
  WITH DISTINCT entity
  CREATE (article)-[:NAMES]->(entity)
} IN TRANSACTIONS OF 500 ROWS;
CREATE INDEX ledger_problems IF NOT EXISTS FOR (n:Ledger) ON (n.problems);
CREATE INDEX tuple_verb IF NOT EXISTS FOR (n:Tuple) ON (n.verb);
CREATE INDEX tuple_rejected IF NOT EXISTS FOR (n:Tuple) ON (n.rejected);
CREATE INDEX article_sample IF NOT EXISTS FOR (n:Article) ON (n.sample);
CALL db.awaitIndexes(600);
