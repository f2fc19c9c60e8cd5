// As articles/labelled, with each article's own topic for its label.
MATCH (article:Article)-[:ABOUT]->(topic:Topic)
OPTIONAL MATCH (article)-[member:IN_CORPUS]->(:Corpus {name: $corpus})
WITH * WHERE $corpus IS NULL OR member IS NOT NULL
WITH * ORDER BY article.id
RETURN collect([true, {
  id: article.id, task: 'topic', label: toLower(topic.name), split: member.split, fold: member.fold,
  publisher: article.publisher
}])
