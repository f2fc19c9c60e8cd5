// Where the wanted tuples are, among those that one of the `from_` statements gives.
CALL () { UNWIND $participants AS wanted MATCH (entity:Entity {id: wanted[1]}) RETURN collect([wanted[0], entity]) AS participants }
%start
WITH DISTINCT tuple, participants
WHERE ($verb IS NULL OR tuple.lemma = $verb)
  AND all(wanted IN participants WHERE any(link IN [(tuple)-[link:SUBJECT|OBJECT]->() | link]
    WHERE endNode(link) = wanted[1] AND (wanted[0] IN ['ANY', type(link)] OR (wanted[0] = 'ACTOR' AND link.acts))))
  AND coalesce(tuple.rejected, false) = $rejected
  AND (NOT $asserted OR (NOT tuple.negated AND coalesce(tuple.modality, tuple.attributed_to) IS NULL))
MATCH (article)-[:HAS_PARAGRAPH]->(paragraph)-[:STATES]->(tuple)
RETURN collect([id(article), paragraph.index, tuple.number, id(tuple)])
