MATCH (head)-[fact:%relations]->() WHERE fact.id IN $ids AND head:Entity
RETURN collect(DISTINCT head.id)
