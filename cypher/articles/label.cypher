// One label for each article, task and origin: a corrected file replaces only its own earlier label.
UNWIND $labels AS row
MATCH (article:Article {id: row.id})
MERGE (label:Label {task: row.task, name: row.label})
MERGE (article)-[given:LABELLED {origin: $origin}]->(label)
ON CREATE SET given.at = datetime()
WITH article, label
MATCH (article)-[earlier:LABELLED {origin: $origin}]->(other:Label)
WHERE other.task = label.task AND other <> label
DELETE earlier
