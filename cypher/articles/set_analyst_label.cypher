MATCH (article:Article {id: $id})
FOREACH (old IN [(article)-[given:LABELLED {by_analyst: true}]->({task: $task}) | given] | DELETE old)
WITH article WHERE $label IS NOT NULL
MERGE (label:Label {task: $task, name: $label})
CREATE (article)-[:LABELLED {by_analyst: true, at: datetime()}]->(label)
