// One that waits is left out once an entity that it is about has been merged or retracted.
MATCH (proposal:Proposal)
WHERE proposal.status = $status AND proposal.kind = coalesce($kind, proposal.kind)
  AND ($status <> 'pending' OR all(id IN proposal.entities WHERE EXISTS { (:Entity {id: id}) }))
WITH proposal ORDER BY proposal.at, proposal.id
WITH collect(proposal) AS found
RETURN [size(found), [proposal IN found[$offset..$offset + $limit] | proposal {.*, at: toString(datetime({epochMillis: proposal.at.epochMillis}))}]]
