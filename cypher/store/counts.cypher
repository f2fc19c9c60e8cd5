RETURN {
  entities: COUNT { (:Entity) },
  facts: COUNT { (:Entity)-[:%relations]->(:Entity) },
  articles: COUNT { (:Article) },
  corpora: COLLECT {
    MATCH (corpus:Corpus)
    RETURN [corpus.name, COUNT { (corpus)<-[:IN_CORPUS]-() }] ORDER BY corpus.name
  }
}
