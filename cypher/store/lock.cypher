// Neo4j is read-committed. Holding this node's write lock keeps the product's other writers out.
MATCH (store:Store {name: 'politigraph'})
SET store.writes = coalesce(store.writes, 0) + 1
RETURN [store.schema, store.restoring]
