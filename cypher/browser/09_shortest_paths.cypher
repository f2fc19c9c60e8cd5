// How two people are connected, leaving out congresses, parties and ideologies
MATCH (one:Entity {name: 'Nikki Haley'}), (other:Entity {name: 'Merrick Garland'})
MATCH path = allShortestPaths((one)-[*..5]-(other))
WHERE all(step IN nodes(path) WHERE step:Person OR step:Office OR step:State OR step:Organization)
RETURN path LIMIT 10
