"""The graph in Neo4j: its server, schema, entities, facts and articles."""
