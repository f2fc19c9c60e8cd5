MATCH (article:Article)
%article_filter
MATCH (article)-[:HAS_PARAGRAPH]->(paragraph)-[:STATES]->(tuple)
WITH article, paragraph, tuple
