MATCH (store:Store {name: 'politigraph'})
SET store.changes = coalesce(store.changes, 0) + 1
CREATE (change:Change {id: store.changes, at: datetime({timezone: 'Z'}), undone: false})
SET change += $properties
WITH change
CALL (change) {
  MATCH (earlier:Change {id: change.undoes})
  CREATE (change)-[:UNDOES]->(earlier)
  WITH change
  // Undoing an undo puts the change before it back in force, and so on down.
  MATCH chain = (change)-[:UNDOES*]->(earlier)
  SET earlier.undone = length(chain) %% 2 = 1
}
RETURN change.id
