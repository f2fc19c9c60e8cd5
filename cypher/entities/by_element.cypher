UNWIND $elements AS element
MATCH (node) WHERE elementId(node) = element
RETURN collect([element, labels(node), toString(coalesce(node.id, node.name, element))])
