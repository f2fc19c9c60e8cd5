MATCH (article:Article {id: $article})-[:HAS_PARAGRAPH]->(paragraph {index: $paragraph})-[:STATES]->(tuple {number: $number})
OPTIONAL MATCH (article)-[:PUBLISHED_BY]->(outlet)
RETURN
%tuple_view
