MATCH (change:Change)-[:TOUCHED]->(ledger) WHERE change.id > $after
WITH DISTINCT ledger LIMIT $limit
RETURN collect(ledger.id)
