MATCH (change:Change {action: 'import', dataset: $dataset})
RETURN change.undone ORDER BY change.id DESC LIMIT 1
