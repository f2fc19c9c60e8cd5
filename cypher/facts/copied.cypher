MATCH ()-[fact:%relations]->() WHERE fact.id IN $ids
WITH fact.id AS id, count(*) AS facts WHERE facts > 1
RETURN collect(id)
