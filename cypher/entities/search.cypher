CALL db.index.fulltext.queryNodes('entity_names', $lucene, {limit: 200}) YIELD node AS entity
RETURN collect(entity {.id, .name, .aliases, labels: labels(entity)})
