// NAMES sums up an article's mentions, so that counting by entity need not visit every paragraph.
UNWIND $ids AS id
MATCH (article:Article {id: id})
FOREACH (old IN [(article)-[link:NAMES]->() | link] | DELETE old)
FOREACH (entity IN COLLECT { MATCH (article)-[:HAS_PARAGRAPH]->()-[:MENTIONS]->(entity) RETURN DISTINCT entity } |
  CREATE (article)-[:NAMES]->(entity)
)
