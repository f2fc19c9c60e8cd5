MATCH (change:Change {id: $change})
FOREACH (index IN range(0, size($parts) - 1) |
  CREATE (change)-[:HAS_PART]->(:ChangePart {index: index, content: $parts[index]})
)
WITH change
UNWIND $touched AS row
MATCH (ledger:Ledger {id: row[0]})
CREATE (change)-[:TOUCHED {parts: row[1]}]->(ledger)
