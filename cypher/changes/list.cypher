// Newest first. `parts` are the numbers of the parts that may hold what was asked for.
CALL () {
  UNWIND $entities AS id
  MATCH (:Ledger {id: id})<-[:TOUCHED]-(part)<-[:HAS_PART]-(change)
  RETURN change, collect(DISTINCT part.index) AS parts
  UNION ALL
  WITH $text AS text WHERE text IS NOT NULL
  MATCH (change)-[:HAS_PART]->(part:ChangePart) WHERE part.content CONTAINS text
  RETURN change, collect(part.index) AS parts
  UNION ALL
  WITH $before AS before WHERE $entities IS NULL AND $text IS NULL
  MATCH (change:Change) WHERE change.id < before AND change.by = coalesce($by, change.by)
  RETURN change, [0] AS parts ORDER BY change.id DESC LIMIT $limit
}
WITH change, parts WHERE change.id < $before AND change.by = coalesce($by, change.by)
WITH * ORDER BY change.id DESC LIMIT $limit
RETURN collect([change {.*, at: toString(datetime({epochMillis: change.at.epochMillis}))}, parts])
