// Those that any article has, and those that the model chose among for this one.
CALL () {
  MATCH (label:Label {task: $task}) WHERE (label)<-[:LABELLED]-() RETURN label.name AS name
  UNION
  MATCH (:Article {id: $id})-[:PREDICTED]->(made {task: $task}) UNWIND made.labels AS name RETURN name
}
RETURN collect(name)
