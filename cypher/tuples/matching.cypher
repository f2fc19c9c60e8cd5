// Part of other statements, after one of the `from_` statements has found the tuples to look through.
%start
WITH article, paragraph, tuple
WHERE tuple.lemma = coalesce($verb, tuple.lemma) AND
%tuple_wanted
  AND all(wanted IN $participants WHERE EXISTS {
    (tuple)-[link:SUBJECT|OBJECT]->(entity)
    WHERE entity.id = wanted[1] AND (wanted[0] IN ['ANY', type(link)] OR (wanted[0] = 'ACTOR' AND link.acts))
  })
%article_filter
