// A row per head, since many small rows are slow to send.
MATCH (head:Entity)-[fact:%relations]->(tail:Entity)
RETURN toString(head.id) AS head, collect(DISTINCT [toLower(type(fact)), toString(tail.id)]) AS facts
