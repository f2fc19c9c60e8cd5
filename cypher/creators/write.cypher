UNWIND $profiles AS row
MERGE (creator:Creator {name: row.name})
SET creator += row, creator.has_profile = true
RETURN count(CASE WHEN EXISTS { (creator)-[:WROTE]->() } THEN 1 END)
