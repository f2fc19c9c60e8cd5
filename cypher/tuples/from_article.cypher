MATCH (article:Article {id: $article})-[:HAS_PARAGRAPH]->(paragraph)-[:STATES]->(tuple)
