MATCH (article)-[:PREDICTED]->(made) WHERE made.task = $task
WITH made.label AS label, made.confident AS confident, collect(id(article)) AS articles
RETURN collect([label, confident, articles])
