MATCH (article:Article) WHERE article.sketch IS NOT NULL
RETURN article.id AS id, article.sketch AS sketch, article.story AS story ORDER BY article.ingested, id
