MATCH (article:Article {id: $id})
RETURN [article.title, head([(article)-[:LABELLED {by_analyst: true}]->(label {task: $task}) | label.name])]
