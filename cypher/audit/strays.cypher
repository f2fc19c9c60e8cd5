// A node made in Browser without the label Entity, but used like one.
MATCH (node)-[:%relations]-(other) WHERE NOT node:Entity|Retracted AND other:Entity
RETURN collect(DISTINCT toStringOrNull(coalesce(node.name, node.id, elementId(node))))
