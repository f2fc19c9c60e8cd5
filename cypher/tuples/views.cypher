UNWIND $nodes AS node
MATCH (tuple) WHERE id(tuple) = node
MATCH (article)-[:HAS_PARAGRAPH]->(paragraph)-[:STATES]->(tuple)
WITH *, head([(article)-[:PUBLISHED_BY]->(outlet) | outlet]) AS outlet
RETURN collect(
%tuple_view
)
