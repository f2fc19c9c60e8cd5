OPTIONAL MATCH (store:Store {name: 'politigraph'})
RETURN coalesce(store.version, 0)
