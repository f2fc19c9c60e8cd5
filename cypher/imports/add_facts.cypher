UNWIND $facts AS row
MATCH (head:Entity {id: row.head}), (tail:Entity {id: row.tail})
CREATE (head)-[:%relations {
  id: row.id, source: row.source, score: row.score,
  start: date(row.start), end: date(row.end), known_until: date(row.known_until)
}]->(tail)
