MATCH (:Entity {id: $anchor})<-[:SUBJECT|OBJECT]-(tuple)
