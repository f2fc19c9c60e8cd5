UNWIND $ids AS id
MATCH (article:Article {id: id})
WITH article, head([(article)-[:PUBLISHED_BY]->(outlet) | outlet]) AS outlet
RETURN
%article_summary
AS summary, {
  text: article.text, authors: article.authors, excerpt: article.excerpt,
  topic: head([(article)-[:ABOUT]->(topic) | topic.name]),
  predicted_topic: article.predicted_topic, story: article.story,
  labels: COLLECT {
    MATCH (article)-[given:LABELLED]->(label) RETURN [label.task, label.name] ORDER BY given.by_analyst IS NOT NULL, given.at
  },
  predictions: [(article)-[:PREDICTED]->(made) | properties(made)],
  corpora: [(article)-[:IN_CORPUS]->(corpus) | corpus.name]
} AS details
