// A retracted entity that articles mention has kept its node.
UNWIND $entities AS row
OPTIONAL MATCH (kept:Retracted {id: row.id})
FOREACH (_ IN CASE WHEN kept IS NULL THEN [1] END | CREATE (entity:Entity) SET entity = row.properties, entity:$(row.labels))
FOREACH (_ IN CASE WHEN kept IS NOT NULL THEN [1] END | REMOVE kept:Retracted SET kept = row.properties, kept:Entity:$(row.labels))
