MATCH (change:Change {id: $id}) RETURN change {.*, at: toString(change.at)}
