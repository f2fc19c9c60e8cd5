CREATE INDEX article_url IF NOT EXISTS FOR (n:Article) ON (n.url_key);
CREATE INDEX article_content IF NOT EXISTS FOR (n:Article) ON (n.content_key);
CREATE INDEX article_date IF NOT EXISTS FOR (n:Article) ON (n.date);
CREATE INDEX tuple_lemma IF NOT EXISTS FOR (n:Tuple) ON (n.lemma);
CREATE CONSTRAINT creator_name IF NOT EXISTS FOR (n:Creator) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT feed_id IF NOT EXISTS FOR (n:Feed) REQUIRE n.id IS UNIQUE;
CREATE FULLTEXT INDEX article_words IF NOT EXISTS FOR (n:Article) ON EACH [n.title, n.text]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-folding'}};
MATCH (article:Article) WHERE article.text IS NULL
CALL (article) {
  WITH COLLECT { MATCH (article)-[:HAS_PARAGRAPH]->(part) RETURN part.text ORDER BY part.index } AS texts
  SET article.text = reduce(text = head(texts), next IN tail(texts) | text + '\n' + next)
} IN TRANSACTIONS OF 500 ROWS;
CALL db.awaitIndexes(600);
