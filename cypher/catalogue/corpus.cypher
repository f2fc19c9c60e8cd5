MATCH (:Corpus {name: $name})<-[:IN_CORPUS]-(article) RETURN collect(id(article))
