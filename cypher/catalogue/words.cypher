CALL db.index.fulltext.queryNodes('article_words', $lucene) YIELD node, score
RETURN [collect(id(node)), collect(score)]
