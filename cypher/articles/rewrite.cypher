// A paragraph's mentions are replaced. Its tuples stay, and those that nobody corrected get `links` afresh.
UNWIND $paragraphs AS part
MATCH (:Article {id: part.article})-[:HAS_PARAGRAPH]->(paragraph {index: part.index})
SET paragraph.unlinked = part.unlinked
FOREACH (old IN [(paragraph)-[mention:MENTIONS]->(:Entity) | mention] | DELETE old)
WITH paragraph, part
CALL (paragraph, part) {
  MATCH (paragraph)-[:STATES]->(tuple) WHERE tuple.corrected IS NULL
  FOREACH (old IN [(tuple)-[link:SUBJECT|OBJECT]->(:Entity) | link] | DELETE old)
  WITH tuple
  UNWIND part.links[toString(tuple.number)] AS link
  MATCH (entity:Entity {id: link[1]})
  CREATE (tuple)-[:$(link[0]) {acts: link[2]}]->(entity)
}
%paragraph_contents
