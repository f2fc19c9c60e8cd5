MATCH (ledger:Ledger) WHERE any(text IN $texts WHERE ledger.facts CONTAINS text)
RETURN collect(ledger.id)
