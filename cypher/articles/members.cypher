MATCH (article:Article) WHERE $corpus IS NULL OR EXISTS { (article)-[:IN_CORPUS]->(:Corpus {name: $corpus}) }
WITH article ORDER BY article.id
RETURN collect(article.id)
