// Among the $indexed nearest by the index, or without that among all. Neo4j's cosine runs from 0 to 1.
MATCH (own:Embedding {entity: $id})
RETURN COLLECT {
  CALL (own) {
    WITH own WHERE $indexed IS NOT NULL
    CALL db.index.vector.queryNodes('entity_vectors', $indexed, own.vector) YIELD node
    RETURN node
    UNION ALL
    WITH own WHERE $indexed IS NULL
    MATCH (node:Embedding)
    RETURN node
  }
  MATCH (entity:Entity {id: node.entity}) WHERE node <> own AND $label IN labels(entity)
  WITH entity, 2 * vector.similarity.cosine(own.vector, node.vector) - 1 AS cosine
  RETURN [entity.id, toString(entity.name), cosine] ORDER BY cosine DESC, entity.id LIMIT $limit
}
