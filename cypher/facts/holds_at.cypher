// Part of other statements: whether `fact` held on $at. Dates are compared as ISO text, so that one typed as
// a string in Browser counts too.
CASE
  WHEN $at IS NULL THEN true
  WHEN coalesce(fact.start, fact.end) IS NOT NULL
    THEN coalesce(toStringOrNull(fact.start) <= $at + 'Z', true)
      AND coalesce(left($at, size(toStringOrNull(fact.end))) <= toStringOrNull(fact.end), true)
  // An undated fact gives way to dated ones of the same relation.
  ELSE NOT EXISTS {
    WITH startNode(fact) AS subject
    MATCH (subject)-[dated]->(:Entity)
    WHERE type(dated) = type(fact) AND coalesce(dated.start, dated.end) IS NOT NULL
  }
END
