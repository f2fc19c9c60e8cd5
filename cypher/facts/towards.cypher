// The facts that lead from $frontier to either end of a path, or to anything that is no hub.
UNWIND $frontier AS id
MATCH (near:Entity {id: id})-[fact:%relations]-(far:Entity)
WHERE (far.id IN $ends OR (NOT far:Period AND COUNT { (far)<-[:%relations]-() } <= $hub)) AND
%holds_at
WITH DISTINCT id, type(fact) AS relation, startNode(fact) = near AS outgoing, far LIMIT $limit
RETURN collect([id, relation, outgoing, far {.id, .name, labels: labels(far)}])
