// A verb that no tuple has as its lemma may be a form of one.
RETURN CASE WHEN EXISTS { (:Tuple {lemma: $verb}) } THEN $verb
  ELSE coalesce(head(COLLECT { MATCH (tuple:Tuple {verb: $verb}) RETURN tuple.lemma LIMIT 1 }), $verb) END
