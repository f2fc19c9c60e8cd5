OPTIONAL MATCH (store:Store {name: 'politigraph'})
RETURN coalesce(properties(store), {})
