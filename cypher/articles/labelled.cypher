// Each article's label for each task: the corpus's own if it has one, else the latest.
MATCH (article:Article)-[given:LABELLED]->(label:Label)
OPTIONAL MATCH (article)-[member:IN_CORPUS]->(:Corpus {name: $corpus})
WITH * WHERE $corpus IS NULL OR member IS NOT NULL
WITH * ORDER BY coalesce(given.origin = $corpus, false) DESC, given.at DESC
WITH article, member, label.task AS task, head(collect(label.name)) AS label
ORDER BY article.id
RETURN collect({
  id: article.id, task: task, label: label, split: member.split, fold: member.fold,
  publisher: coalesce(article.publisher, head([(article)-[:PUBLISHED_BY]->(outlet) | outlet.name]))
})
