UNWIND $nodes AS row
CREATE (node)
SET node:$(row[0]), node = row[1]
RETURN collect(elementId(node))
