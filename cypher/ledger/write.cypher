UNWIND $ledgers AS row
MERGE (ledger:Ledger {id: row.id})
SET ledger += row
