MATCH (head)
RETURN elementId(head), [(head)-[link]->(tail) | [type(link), elementId(tail), properties(link)]]
