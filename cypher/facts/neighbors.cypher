// One page of the facts that lead from $frontier to entities outside $seen, in a stable order.
// Dates are compared as ISO text, so that one typed as a string in Browser counts too.
UNWIND $frontier AS id
MATCH (near:Entity {id: id})-[fact:%relations]-(far:Entity)
WHERE NOT coalesce(far.id, '') IN $seen
WITH DISTINCT near, fact, far, startNode(fact) AS head, toStringOrNull(fact.start) AS start, toStringOrNull(fact.end) AS end
WHERE ($direction = 'both' OR (head = near) = ($direction = 'out'))
  AND CASE
    WHEN $at IS NULL THEN true
    WHEN start IS NOT NULL OR end IS NOT NULL
      THEN coalesce(start <= $at, true) AND coalesce(left($at, size(end)) <= end, true)
    // An undated fact gives way to dated ones of the same relation.
    ELSE NOT EXISTS {
      (head)-[dated:%relations]->(:Entity)
      WHERE type(dated) = type(fact) AND coalesce(dated.start, dated.end) IS NOT NULL
    }
  END
WITH near, fact, far, head, start, end,
  [type(fact), coalesce(toString(far.name), ''), coalesce(start, ''), coalesce(toString(fact.id), ''), elementId(fact)] AS position
WHERE position > $after
WITH * ORDER BY position LIMIT $limit
RETURN collect({
  id: far.id, name: far.name, labels: labels(far), via: near.id, outgoing: head = near, position: position,
  source: fact.source, start: start, end: end,
  known_until: toStringOrNull(fact.known_until), score: toFloatOrNull(fact.score)
})
