MATCH (node)
RETURN elementId(node), labels(node), properties(node)
