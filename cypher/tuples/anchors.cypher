// How many tuples each entity has, and the verb, up to $most.
RETURN [
  [id IN $entities | head(COLLECT { MATCH (entity:Entity {id: id}) RETURN COUNT { (entity)<-[:SUBJECT|OBJECT]-() } })],
  COUNT { MATCH (tuple:Tuple {lemma: $verb}) RETURN tuple LIMIT $most }
]
