MATCH (feed:Feed) WHERE $name IN [feed.id, feed.url]
WITH feed, properties(feed) AS properties
DELETE feed
RETURN properties
