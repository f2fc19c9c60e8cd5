MATCH (stored:Embedding) DETACH DELETE stored
