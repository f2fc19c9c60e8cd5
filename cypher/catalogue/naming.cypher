MATCH (:Entity {id: $id})<-[:NAMES]-(article) RETURN collect(id(article))
