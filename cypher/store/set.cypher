MERGE (store:Store {name: 'politigraph'})
SET store += $properties
