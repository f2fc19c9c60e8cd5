// Moves mentions, and any other relationship with something that is no entity, from $old to $new.
// `merged_from` lists the entities that it has been on. With $back, only what came from $new moves.
MATCH (old:Entity {id: $old})-[link]-(other) WHERE NOT other:Entity AND NOT link:NAMES
WITH old, link, other, coalesce(link.merged_from, []) AS trail
WITH *, head([index IN range(0, size(trail) - 1) WHERE trail[index] IN $back]) AS first
WHERE $back = [] OR trail[first] = $new
MATCH (new:Entity {id: $new})
WITH link, CASE WHEN $back = [] THEN trail + $old WHEN first > 0 THEN trail[..first] END AS trail,
  CASE WHEN startNode(link) = old THEN new ELSE other END AS head,
  CASE WHEN startNode(link) = old THEN other ELSE new END AS tail
CREATE (head)-[moved:$(type(link))]->(tail)
SET moved = properties(link), moved.merged_from = trail
DELETE link
