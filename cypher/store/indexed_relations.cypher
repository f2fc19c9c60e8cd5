SHOW RANGE INDEXES YIELD name, labelsOrTypes WHERE name STARTS WITH 'fact_id_'
RETURN collect(labelsOrTypes[0])
