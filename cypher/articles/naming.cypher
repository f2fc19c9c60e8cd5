MATCH (:Entity {id: $entity})<-[:NAMES]-(article) RETURN collect(article.id)
