RETURN {
  entities: COUNT { (:Entity) },
  facts: COUNT { (:Entity)-[:%relations]->(:Entity) },
  articles: COUNT { (:Article) },
  tuples: COUNT { (:Tuple) },
  corpora: COLLECT {
    MATCH (corpus:Corpus)
    RETURN [corpus.name, COUNT { (corpus)<-[:IN_CORPUS]-() }] ORDER BY corpus.name
  }
}
