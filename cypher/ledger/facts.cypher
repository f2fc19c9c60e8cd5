// Each head's facts as they are, beside what Politigraph last knew of them.
UNWIND $ids AS id
OPTIONAL MATCH (head:Entity {id: id})
OPTIONAL MATCH (ledger:Ledger {id: id})
WITH * WHERE head IS NOT NULL OR ledger.facts IS NOT NULL
RETURN id, ledger.facts AS known, [(head)-[fact]->(tail:Entity) | [type(fact), tail.id,
%fact_properties
, elementId(fact)]] AS facts
