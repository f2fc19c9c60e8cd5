MATCH (article:Article) WHERE (article)<-[:WROTE]-() RETURN collect(article.id)
