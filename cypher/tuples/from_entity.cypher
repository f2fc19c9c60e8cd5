MATCH (:Entity {id: $anchor})<-[:SUBJECT|OBJECT]-(tuple:Tuple)
WITH DISTINCT tuple
MATCH (article:Article)-[:HAS_PARAGRAPH]->(paragraph)-[:STATES]->(tuple)
