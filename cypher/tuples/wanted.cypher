// Part of other statements.
coalesce(tuple.rejected, false) = $rejected
  AND (NOT $asserted OR (NOT tuple.negated AND coalesce(tuple.modality, tuple.attributed_to) IS NULL))
