// Each article's label for each task: an analyst's, else the corpus's own, else the latest.
// What analysts labelled joins every corpus.
MATCH (article:Article)-[given:LABELLED]->(label:Label)
OPTIONAL MATCH (article)-[member:IN_CORPUS]->(:Corpus {name: $corpus})
WITH * WHERE $corpus IS NULL OR member IS NOT NULL OR given.by_analyst
WITH * ORDER BY given.by_analyst IS NULL, coalesce(given.origin = $corpus, false) DESC, given.at DESC
WITH article, member, label.task AS task, head(collect(label.name)) AS label, count(given.by_analyst) > 0 AS by_analyst
ORDER BY article.id
RETURN collect([$corpus IS NULL OR member IS NOT NULL, {
  id: article.id, task: task, label: label, split: member.split, fold: member.fold, by_analyst: by_analyst,
  publisher: coalesce(article.publisher, head([(article)-[:PUBLISHED_BY]->(outlet) | outlet.name]))
}])
