UNWIND $articles AS row
MATCH (article:Article {id: row.id})
SET article += row
