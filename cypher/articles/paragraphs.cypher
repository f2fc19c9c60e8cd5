UNWIND $ids AS id
MATCH (article:Article {id: id})-[:HAS_PARAGRAPH]->(paragraph) WHERE paragraph.index = coalesce($index, paragraph.index)
WITH id, article, paragraph ORDER BY id, paragraph.index
RETURN collect({
  article: id, title: article.title, index: paragraph.index, text: paragraph.text, unlinked: paragraph.unlinked,
  mentions: [(paragraph)-[mention:MENTIONS]->(entity:Entity) | mention {
    .start, .end, .corrected, id: entity.id, name: entity.name, labels: labels(entity)
  }],
  tuples: [(paragraph)-[:STATES]->(tuple) | [tuple.number, tuple.parse]]
})
