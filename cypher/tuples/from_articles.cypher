UNWIND $anchor AS id
MATCH (:Article {id: id})-[:HAS_PARAGRAPH]->()-[:STATES]->(tuple)
