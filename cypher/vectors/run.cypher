MATCH (stored:Embedding) RETURN stored.run LIMIT 1
