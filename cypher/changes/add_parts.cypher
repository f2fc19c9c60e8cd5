MATCH (change:Change {id: $change})
UNWIND $parts AS row
CREATE (change)-[:HAS_PART]->(part:ChangePart {index: row.index, content: row.content})
WITH part, row
UNWIND row.touched AS id
MATCH (ledger:Ledger {id: id})
CREATE (part)-[:TOUCHED]->(ledger)
