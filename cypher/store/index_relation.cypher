CREATE INDEX fact_id_%relations IF NOT EXISTS FOR ()-[fact:%relations]-() ON (fact.id)
