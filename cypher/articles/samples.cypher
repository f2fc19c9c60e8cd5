MATCH (article:Article {sample: true}) RETURN collect(article.id)
