MATCH (article:Article)-[:HAS_PARAGRAPH]->(paragraph)-[:STATES]->(tuple:Tuple {lemma: $verb})
