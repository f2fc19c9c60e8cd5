CALL () {
  MATCH (entity:Entity) RETURN entity.id AS id
  UNION
  MATCH (ledger:Ledger) WHERE ledger.entity IS NOT NULL RETURN ledger.id AS id
}
RETURN collect(id)
