// Many articles a query and one row of plain values for each, which is what the driver moves fastest.
UNWIND $ids AS id
MATCH (article:Article {id: id})
RETURN id, article.title AS title, [
  (article)-[:HAS_PARAGRAPH]->(paragraph) WHERE trim(paragraph.text) <> '' |
  [paragraph.index, paragraph.text, [(paragraph)-[:MENTIONS]->(entity:Entity) | entity.id]]
] AS paragraphs
