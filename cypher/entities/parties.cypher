// Each one's name, latest party, and whether it is a person.
UNWIND $ids AS id
MATCH (entity:Entity {id: id})
RETURN collect([id, toString(coalesce(entity.name, id)), head(COLLECT {
  MATCH (entity)-[fact]->(party:Party) RETURN toString(party.name) ORDER BY coalesce(toStringOrNull(fact.start), '') DESC
}), entity:Person])
