// A row per head, since many small rows are slow to send. Relationships outside the schema come too.
MATCH (head:Entity)
RETURN head.id AS id, labels(head) AS labels, properties(head) AS properties, COLLECT {
  MATCH (head)-[fact]->(tail:Entity) WHERE
%holds_at
  RETURN [type(fact), tail.id,
%fact_properties
  ]
} AS facts
