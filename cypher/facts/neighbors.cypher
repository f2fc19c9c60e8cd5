// One page of the facts that lead from $frontier to entities outside $seen, in a stable order.
UNWIND $frontier AS id
MATCH (near:Entity {id: id})-[fact:%relations]-(far:Entity)
WHERE NOT coalesce(far.id, '') IN $seen
WITH DISTINCT near, fact, far, startNode(fact) = near AS outgoing, toStringOrNull(fact.start) AS start
WHERE ($direction = 'both' OR outgoing = ($direction = 'out')) AND
%holds_at
WITH near, fact, far, outgoing, start,
  [type(fact), coalesce(toString(far.name), ''), coalesce(start, ''), elementId(fact)] AS position
WHERE position > $after
WITH * ORDER BY position LIMIT $limit
RETURN collect({
  id: far.id, name: far.name, labels: labels(far), via: near.id, outgoing: outgoing, position: position,
  triple_id: fact.id, source: fact.source, start: start, end: toStringOrNull(fact.end), derived: fact.derived,
  known_until: toStringOrNull(fact.known_until), score: toFloatOrNull(fact.score)
})
