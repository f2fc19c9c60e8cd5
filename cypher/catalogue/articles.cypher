// The catalogue's statements go by Neo4j's own numbers for nodes, which take no reading.
MATCH (article:Article)
RETURN collect([
  coalesce(toString(article.date), ''), toString(article.id), id(article),
  coalesce(article.story, article.content_key, article.id), article.publisher, article.predicted_topic
])
