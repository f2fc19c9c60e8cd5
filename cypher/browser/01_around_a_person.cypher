// Everything about one person
MATCH path = (:Entity {name: 'Ted Cruz'})--(:Entity)
RETURN path
