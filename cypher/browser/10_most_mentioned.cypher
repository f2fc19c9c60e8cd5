// The entities that the most articles mention
MATCH (article:Article)-[:HAS_PARAGRAPH]->(:Paragraph)-[:MENTIONS]->(entity:Entity)
RETURN entity.name AS entity, count(DISTINCT article) AS articles
ORDER BY articles DESC LIMIT 25
