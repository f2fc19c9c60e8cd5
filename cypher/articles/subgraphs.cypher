// Many articles a query and one row of plain values for each, which is what the driver moves fastest.
UNWIND $ids AS id
MATCH (article:Article {id: id})
RETURN id, article.title AS title, toStringOrNull(article.date) AS date,
  [(creator:Creator)-[:WROTE]->(article) | creator.name] AS creators,
  head([(article)-[:ABOUT]->(topic) | topic.name]) AS topic,
  head([(article)-[:PUBLISHED_BY]->(outlet) | outlet.name]) AS outlet, article.publisher AS publisher, [
  (article)-[:HAS_PARAGRAPH]->(paragraph) WHERE trim(paragraph.text) <> '' |
  [paragraph.index, paragraph.text, [(paragraph)-[:MENTIONS]->(entity:Entity) | entity.id],
    CASE WHEN EXISTS { (paragraph)-[:MENTIONS]->() } THEN [
      (paragraph)-[:STATES]->(tuple)-[link:SUBJECT|OBJECT]->(entity:Entity)
      WHERE NOT tuple.negated AND tuple.rejected IS NULL | [entity.id, tuple.lemma, link.acts]
    ] ELSE [] END]
] AS paragraphs
