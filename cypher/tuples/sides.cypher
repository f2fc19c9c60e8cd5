%matching_tuples
WITH coalesce(outlet.side, 'unrated') AS side, count(*) AS tuples ORDER BY side
RETURN collect([side, tuples])
