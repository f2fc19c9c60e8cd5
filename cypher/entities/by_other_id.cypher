// The index is searched for the phrase; the lists are then checked, since Lucene parses even a parameter.
CALL db.index.fulltext.queryNodes('entity_ids', $lucene) YIELD node AS entity
WHERE $name IN [] + coalesce(entity.former_ids, []) + coalesce(entity.external_ids, [])
RETURN collect(entity {.id, .name, .aliases, .former_ids, labels: labels(entity)})
