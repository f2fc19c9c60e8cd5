// The newest articles first, and each one's tuples in the order of its text.
%matching_tuples
WITH *, [coalesce(toString(article.date), ''), article.id, -paragraph.index, -tuple.number] AS position
WHERE $after IS NULL OR position < $after
WITH * ORDER BY position DESC LIMIT $limit
RETURN position,
%tuple_view
