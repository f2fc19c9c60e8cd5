// The first $fanout articles of each creator and topic.
CALL () {
  UNWIND $creators AS name MATCH (near:Creator {name: name}) RETURN near
  UNION
  UNWIND $topics AS name MATCH (near:Topic {name: name}) RETURN near
}
CALL (near) {
  MATCH (near)-[:WROTE|ABOUT]-(article:Article)
  RETURN article.id AS id ORDER BY id LIMIT $fanout
}
RETURN collect(DISTINCT id)
