// A whole text takes the place of its feed's summary, unless an analyst has corrected that. Gives the ids to delete.
UNWIND $ids AS id
MATCH (whole:Article {id: id}), (summary:Article {url_key: whole.url_key, excerpt: true})
WHERE whole.excerpt IS NULL AND NOT EXISTS { (summary)-[:LABELLED {by_analyst: true}]->() } AND NOT EXISTS {
  (summary)-[:HAS_PARAGRAPH]->(paragraph)-[link]->(target)
  WHERE link.corrected OR target.corrected OR target.rejected OR paragraph.unlinked IS NOT NULL
}
CALL (whole, summary) {
  MATCH (summary)-[old:IN_CORPUS|LABELLED]->(target)
  CREATE (whole)-[new:$(type(old))]->(target)
  SET new = properties(old)
}
RETURN collect(DISTINCT summary.id)
