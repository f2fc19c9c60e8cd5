MERGE (store:Store {name: 'politigraph'})
SET store.version = $version
