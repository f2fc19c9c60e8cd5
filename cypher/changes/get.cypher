MATCH (change:Change {id: $id}) RETURN change {.*, at: toString(datetime({epochMillis: change.at.epochMillis}))}
