MERGE (corpus:Corpus {name: $corpus})
WITH corpus
UNWIND $articles AS row
MATCH (article:Article {id: row.id})
MERGE (article)-[member:IN_CORPUS]->(corpus)
SET member.split = coalesce(row.split, member.split), member.fold = coalesce(row.fold, member.fold)
