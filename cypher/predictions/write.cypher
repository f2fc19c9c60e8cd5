UNWIND $articles AS row
MATCH (article:Article {id: row.id})
SET article.predicted_topic = row.topic, article.sketch = row.sketch
FOREACH (old IN [(article)-[:PREDICTED]->(made) | made] | DETACH DELETE old)
FOREACH (fields IN row.predictions | CREATE (article)-[:PREDICTED]->(made:Prediction) SET made = fields)
