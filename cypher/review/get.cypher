MATCH (proposal:Proposal {id: $id}) RETURN proposal {.*, at: toString(proposal.at)}
