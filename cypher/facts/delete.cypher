UNWIND $heads AS group
MATCH (:Entity {id: group[0]})-[fact]->(:Entity) WHERE fact.id IN group[1]
DELETE fact
