MATCH (head)-[fact:%relations]->(tail) WHERE fact.id = $id AND head:Entity AND tail:Entity
RETURN collect([head {.id, .name, labels: labels(head)}, type(fact), tail {.id, .name, labels: labels(tail)},
%fact_properties
])
