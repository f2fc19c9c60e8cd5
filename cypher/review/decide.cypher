UNWIND $verdicts AS row
MATCH (proposal:Proposal {id: row.id})
SET proposal.status = row.status, proposal.decided_by = row.by
