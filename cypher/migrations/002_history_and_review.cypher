CREATE CONSTRAINT ledger_id IF NOT EXISTS FOR (n:Ledger) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT retracted_id IF NOT EXISTS FOR (n:Retracted) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT change_id IF NOT EXISTS FOR (n:Change) REQUIRE n.id IS UNIQUE;
CREATE INDEX change_by IF NOT EXISTS FOR (n:Change) ON (n.by);
CREATE CONSTRAINT proposal_id IF NOT EXISTS FOR (n:Proposal) REQUIRE n.id IS UNIQUE;
// The only kind of index that finds one item of a list.
CREATE FULLTEXT INDEX entity_ids IF NOT EXISTS FOR (n:Entity) ON EACH [n.former_ids, n.external_ids]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'keyword'}};
CALL db.awaitIndexes(600);
// A graph from before the history began counts as its analysts' own, so no starter graph is laid over it.
MATCH (import:Import), (store:Store) SET store.starter = 'none' DELETE import;
DROP CONSTRAINT import_id IF EXISTS;
