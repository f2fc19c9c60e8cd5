UNWIND $facts AS row
MATCH (:Entity {id: row.head})-[fact]->(:Entity) WHERE fact.id = row.id
SET fact += row.properties
FOREACH (day IN row.days | SET fact[day[0]] = date(day[1]))
