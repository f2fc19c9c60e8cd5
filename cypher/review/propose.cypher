// A proposal that was made before keeps its verdict.
UNWIND $proposals AS row
WITH row WHERE NOT EXISTS { MATCH (earlier:Proposal) WHERE earlier.id IN row.same_as }
MERGE (proposal:Proposal {id: row.id})
ON CREATE SET proposal += row.properties, proposal.status = 'pending', proposal.at = datetime({timezone: 'Z'})
RETURN count(proposal)
