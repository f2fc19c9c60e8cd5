// Newest first, each with the numbers of the parts that may hold what was asked for.
CALL () {
  UNWIND $entities AS id
  MATCH (:Ledger {id: id})<-[touched:TOUCHED]-(change)
  UNWIND touched.parts AS part
  RETURN change, collect(DISTINCT part) AS parts
  UNION ALL
  WITH $before AS before WHERE $entities IS NULL
  MATCH (change:Change) WHERE change.id < before AND change.by = coalesce($by, change.by)
  RETURN change, [0] AS parts ORDER BY change.id DESC LIMIT $limit
}
WITH change, parts WHERE change.id < $before AND change.by = coalesce($by, change.by)
WITH * ORDER BY change.id DESC LIMIT $limit
RETURN collect([change {.*, at: toString(datetime({epochMillis: change.at.epochMillis}))}, parts])
