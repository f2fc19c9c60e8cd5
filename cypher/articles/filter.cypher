// Part of other statements: keeps each `article` that passes the filters, with its `outlet`.
WITH *, head([(article)-[:PUBLISHED_BY]->(outlet) | outlet]) AS outlet
WHERE ($since IS NULL OR article.date >= $since) AND ($until IS NULL OR article.date <= $until)
  AND ($outlet IS NULL OR toLower(outlet.name) IN $outlet OR article.publisher IN $outlet)
  AND ($side IS NULL OR coalesce(outlet.side, 'unrated') = $side)
  AND ($corpus IS NULL OR EXISTS { (article)-[:IN_CORPUS]->(:Corpus {name: $corpus}) })
  AND ($topic IS NULL OR $topic = toLower(coalesce(head([(article)-[:ABOUT]->(topic) | topic.name]), article.predicted_topic)))
