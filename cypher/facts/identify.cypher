// A fact made in Browser may have no id yet, or a copy of another's.
UNWIND $elements AS element
MATCH ()-[fact]->() WHERE elementId(fact) = element
// Taking the lock first keeps two readers from giving it two ids.
SET fact.identifying = true REMOVE fact.identifying
WITH fact WHERE $copies OR valueType(fact.id) <> 'STRING NOT NULL'
SET fact.id = replace(randomUUID(), '-', '')
