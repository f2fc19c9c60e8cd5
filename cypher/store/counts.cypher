// In this form Neo4j answers from its own counts, and scans nothing.
CALL () { MATCH (:Entity)-[fact:%relations]->() RETURN count(fact) AS facts }
RETURN {
  entities: COUNT { (:Entity) },
  facts: facts,
  articles: COUNT { (:Article) },
  tuples: COUNT { (:Tuple) },
  corpora: COLLECT {
    MATCH (corpus:Corpus)
    RETURN [corpus.name, COUNT { (corpus)<-[:IN_CORPUS]-() }] ORDER BY corpus.name
  }
}
