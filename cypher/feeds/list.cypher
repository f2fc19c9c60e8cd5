MATCH (feed:Feed)
WITH feed ORDER BY feed.url
RETURN collect(properties(feed))
