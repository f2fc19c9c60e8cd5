MATCH (article:Article)
UNWIND article.strangers AS name
WITH name, count(*) AS articles, min(article.id) AS example
ORDER BY articles DESC, name LIMIT $limit
RETURN collect({name: name, articles: articles, example: example})
