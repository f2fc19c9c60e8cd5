MATCH (topic:Topic) RETURN collect([topic.name, [(topic)<-[:ABOUT]-(article) | id(article)]])
