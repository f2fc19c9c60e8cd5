// Part of other statements: gives `paragraph` the mentions and tuples in `part`.
CALL (paragraph, part) {
  UNWIND part.mentions AS mention
  MATCH (entity:Entity {id: mention[0]})
  CREATE (paragraph)-[:MENTIONS {text: mention[1], start: mention[2], end: mention[3], corrected: mention[4]}]->(entity)
}
CALL (paragraph, part) {
  UNWIND part.tuples AS row
  CREATE (paragraph)-[:STATES]->(tuple:Tuple)
  SET tuple = row[0]
  WITH tuple, row
  UNWIND row[1] AS link
  MATCH (entity:Entity {id: link[1]})
  CREATE (tuple)-[:$(link[0]) {acts: link[2]}]->(entity)
}
