CREATE CONSTRAINT embedding_entity IF NOT EXISTS FOR (n:Embedding) REQUIRE n.entity IS UNIQUE;
// With no dimensions stated, it takes those of whichever run is active.
CREATE VECTOR INDEX entity_vectors IF NOT EXISTS FOR (n:Embedding) ON n.vector
OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false}};
CALL db.awaitIndexes(600);
