MATCH (proposal:Proposal {id: $id}) RETURN proposal {.*, at: toString(datetime({epochMillis: proposal.at.epochMillis}))}
