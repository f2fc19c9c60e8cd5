// A page comes from the newest few articles that have such a tuple, so the others' are not read.
MATCH (article:Article)
%article_filter
WITH article, [coalesce(toString(article.date), ''), article.id] AS place
WHERE $after IS NULL OR place <= $after[..2]
WITH article ORDER BY place DESC
WITH article WHERE EXISTS {
  (article)-[:HAS_PARAGRAPH]->()-[:STATES]->(tuple) WHERE
%tuple_wanted
}
WITH article LIMIT $limit + 1
MATCH (article)-[:HAS_PARAGRAPH]->(paragraph)-[:STATES]->(tuple)
