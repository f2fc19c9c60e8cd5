UNWIND $ids AS id
MATCH (article:Article {id: id}) WHERE article.text IS NOT NULL
RETURN collect(article {.id, .title, .text, .url, date: toString(article.date)})
