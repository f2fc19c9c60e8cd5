MATCH (:Article {id: $article})-[:HAS_PARAGRAPH]->({index: $paragraph})-[:STATES]->(tuple {number: $number})
SET tuple += $properties
FOREACH (old IN [(tuple)-[link:SUBJECT|OBJECT]->(entity:Entity) WHERE NOT [type(link), entity.id] IN $links | link] | DELETE old)
WITH tuple
UNWIND $links AS wanted
MATCH (entity:Entity {id: wanted[1]}) WHERE NOT EXISTS { (tuple)-[link]->(entity) WHERE type(link) = wanted[0] }
CREATE (tuple)-[:$(wanted[0]) {acts: (wanted[0] = 'SUBJECT') <> tuple.passive}]->(entity)
