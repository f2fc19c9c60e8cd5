MATCH (store:Store {name: 'politigraph'}) RETURN coalesce(store.writes, 0)
