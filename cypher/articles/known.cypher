UNWIND $articles AS row
RETURN collect([
  COLLECT { MATCH (article:Article {id: row.id}) RETURN article.fingerprint },
  COLLECT { MATCH (article:Article {url_key: row.url_key}) WHERE row.excerpt OR article.excerpt IS NULL RETURN article.id },
  COLLECT { MATCH (article:Article {content_key: row.content_key}) RETURN [article.id, article.publisher] }
])
