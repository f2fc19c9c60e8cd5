// Republicans who scored well on a liberal scorecard
MATCH (:Party {name: 'Republican Party'})<-[membership:AFFILIATED_TO]-(person:Person)
  -[rating:STRONGLY_FAVOR|FAVOR|NEUTRAL]->(:Ideology {name: 'Liberal values'})
WHERE rating.score >= 50 AND membership.start <= rating.start AND rating.end <= coalesce(membership.end, rating.end)
RETURN person.name AS person, rating.score AS score, rating.source AS scorecard
ORDER BY score DESC
