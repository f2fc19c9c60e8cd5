// For each group, how many stories have each reading. A story's surest copy speaks for it.
CALL () {
  MATCH (:Entity {id: $entity})<-[:MENTIONS]-()<-[:HAS_PARAGRAPH]-(article) RETURN DISTINCT article
  UNION ALL
  WITH $entity AS entity WHERE entity IS NULL MATCH (article:Article) RETURN article
}
%article_filter
WITH article, outlet, head(COLLECT {
  MATCH (article)-[given:LABELLED]->(label {task: $task})
  RETURN label.name ORDER BY given.by_analyst IS NULL, given.at DESC
}) AS label, head([(article)-[:PREDICTED]->(made {task: $task}) | made]) AS made
WITH article, outlet, CASE
  WHEN label IS NOT NULL THEN [0, label]
  WHEN made.confident THEN [1, made.label]
  WHEN made.label IS NOT NULL THEN [2, made.label]
  WHEN made IS NOT NULL THEN [3, '']
  ELSE [4, '']
END AS reading
UNWIND [[true, null]] + CASE $by
  WHEN 'entity' THEN COLLECT {
    MATCH (article)-[:HAS_PARAGRAPH]->()-[:MENTIONS]->(entity:Entity) RETURN DISTINCT [false, entity.id]
  }
  WHEN 'outlet' THEN [[false, outlet.name]]
  WHEN 'topic' THEN [[false, coalesce(head([(article)-[:ABOUT]->(topic) | topic.name]), article.predicted_topic)]]
  ELSE [[false, left(toString(article.date), 7)]]
END AS group
WITH group, coalesce(article.story, article.content_key, article.id) AS story, min(reading) AS reading, count(*) AS copies
WITH group, reading, count(*) AS stories, sum(copies) AS articles
RETURN group[0] AS is_total, group[1] AS key, collect(reading + [stories, articles]) AS readings
