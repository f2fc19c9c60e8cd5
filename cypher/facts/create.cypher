UNWIND $heads AS group
MATCH (head:Entity {id: group[0]})
UNWIND group[1] AS row
MATCH (tail:Entity {id: row[1]})
CREATE (head)-[fact:$(row[0])]->(tail)
SET fact = row[2]
FOREACH (day IN row[3] | SET fact[day[0]] = date(day[1]))
