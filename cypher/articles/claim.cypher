// MERGE settles who writes an article when two ingests race for one id.
UNWIND $articles AS row
MERGE (article:Article {id: row.id})
ON CREATE SET article.fingerprint = row.fingerprint, article.ingested = datetime(), article.unwritten = true
WITH article, article.unwritten IS NOT NULL AS new
REMOVE article.unwritten
RETURN collect([article.id, article.fingerprint, new])
