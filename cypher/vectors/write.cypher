UNWIND $rows AS row
CREATE (stored:Embedding {entity: row[0], run: $run})
WITH stored, row
CALL db.create.setNodeVectorProperty(stored, 'vector', row[1])
