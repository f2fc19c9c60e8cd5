UNWIND $links AS row
MATCH (head) WHERE elementId(head) = row[0]
MATCH (tail) WHERE elementId(tail) = row[2]
CREATE (head)-[link:$(row[1])]->(tail)
SET link = row[3]
