// Each entity as it is, beside what Politigraph last knew of it.
UNWIND $ids AS id
OPTIONAL MATCH (entity:Entity {id: id})
OPTIONAL MATCH (ledger:Ledger {id: id})
RETURN collect([id, labels(entity), properties(entity), ledger.entity])
