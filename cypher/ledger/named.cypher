// For an entity that is gone.
MATCH (ledger:Ledger) WHERE ledger.id = $name OR toLower(ledger.name) = toLower($name)
RETURN collect(ledger.id)
