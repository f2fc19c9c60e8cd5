MATCH (store:Store {name: 'politigraph'}) RETURN store.schema
