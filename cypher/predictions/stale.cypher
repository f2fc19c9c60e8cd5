// The articles that lack a prediction from one of $runs, newest first.
MATCH (article:Article)
WHERE $all OR COUNT { (article)-[:PREDICTED]->(made) WHERE made.run IN $runs } < size($runs)
WITH article ORDER BY article.ingested DESC, article.id
RETURN collect(article.id)
