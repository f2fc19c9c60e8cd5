// The latest changes
MATCH (change:Change)
RETURN change.id AS change, toString(change.at) AS at, change.by AS by, change.summary AS summary, change.reason AS reason
ORDER BY change DESC LIMIT 25
