// In order: those of the entities, and of the ones that were deleted in Browser.
CALL () {
  MATCH (entity:Entity) WHERE entity.id > $after RETURN entity.id AS id ORDER BY id LIMIT $limit
  UNION
  MATCH (ledger:Ledger) WHERE ledger.id > $after AND coalesce(ledger.entity, ledger.facts) IS NOT NULL
  RETURN ledger.id AS id ORDER BY id LIMIT $limit
}
WITH id ORDER BY id LIMIT $limit
RETURN collect(id)
