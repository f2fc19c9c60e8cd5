UNWIND $entities AS row
MATCH (ledger:Ledger {id: row[0]}) WHERE coalesce(ledger.problems, row[1]) IS NOT NULL
SET ledger.problems = row[1]
