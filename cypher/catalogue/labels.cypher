// An article's last label here is the one that counts.
MATCH (label:Label {task: $task})<-[given:LABELLED]-(article)
WITH label.name AS name, given.by_analyst IS NOT NULL AS by_analyst, given.at AS at, collect(id(article)) AS articles
ORDER BY by_analyst, at
RETURN collect([name, articles])
