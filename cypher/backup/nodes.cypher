// Vectors are written again from their run.
MATCH (node:!Embedding)
RETURN elementId(node), labels(node), properties(node)
