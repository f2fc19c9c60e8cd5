"""The indexes that follow the schema, and so cannot be in a migration."""

from .graph import Graph
from .schema import Schema


def index_relations(graph: Graph, schema: Schema) -> None:
    """Facts are found by id, and Neo4j indexes each type of relationship apart."""
    if missing := {name.upper() for name in schema.relations} - set(graph.run("store/indexed_relations")):
        for relationship in sorted(missing):
            graph.rows(graph.cypher("store/index_relation", relations=relationship))
        graph.run("store/await_indexes")
