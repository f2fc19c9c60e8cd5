// The best matches first if there are words to match, then the newest.
CALL () {
  WITH $lucene AS lucene WHERE lucene IS NOT NULL
  CALL db.index.fulltext.queryNodes('article_words', lucene) YIELD node, score
  WHERE $entity IS NULL OR EXISTS { (node)-[:HAS_PARAGRAPH]->()-[:MENTIONS]->(entity) WHERE entity.id = $entity }
  RETURN node AS article, score
  UNION ALL
  MATCH (:Entity {id: $entity})<-[:MENTIONS]-()<-[:HAS_PARAGRAPH]-(article) WHERE $lucene IS NULL
  RETURN DISTINCT article, 0.0 AS score
  UNION ALL
  MATCH (article:Article {id: $id})
  RETURN article, 0.0 AS score
  UNION ALL
  WITH 0.0 AS score WHERE coalesce($lucene, $entity, $id) IS NULL
  MATCH (article:Article)
  RETURN article, score
}
%article_filter
WITH article, outlet, [score, coalesce(toString(article.date), ''), article.id] AS position
WHERE $after IS NULL OR position < $after
WITH * ORDER BY position DESC LIMIT $limit
RETURN position,
%article_summary
AS summary, {
  text: article.text, authors: article.authors, excerpt: article.excerpt,
  topic: head([(article)-[:ABOUT]->(topic) | topic.name]),
  predicted_topic: article.predicted_topic, story: article.story,
  labels: COLLECT {
    MATCH (article)-[given:LABELLED]->(label) RETURN [label.task, label.name] ORDER BY given.by_analyst IS NOT NULL, given.at
  },
  predictions: [(article)-[:PREDICTED]->(made) | properties(made)],
  corpora: [(article)-[:IN_CORPUS]->(corpus) | corpus.name]
} AS details
