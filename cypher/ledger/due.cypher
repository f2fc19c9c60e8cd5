MATCH (ledger:Ledger {problems: -1}) WITH ledger LIMIT $limit RETURN collect(ledger.id)
