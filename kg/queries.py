"""The nodes and relationships that a user's own Cypher query returns."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..core.errors import InvalidInputError
from .graph import Graph


class Node(NamedTuple):
    kind: str
    id: str


Link = tuple[Node, str, Node]


def read_network(graph: Graph, cypher: str, parameters: Mapping[str, Any]) -> tuple[list[Node], list[Link]]:
    """A node's id is its `id`, or else its `name`, or else Neo4j's own."""
    elements, relationships = graph.read_only(cypher, parameters)
    if not elements:
        raise InvalidInputError("The query returned no nodes, relationships or paths.")
    nodes = {
        element: Node(
            graph.schema.kind_of(labels) if "Entity" in labels else min(labels or ["node"]).lower(), id
        )
        for element, labels, id in graph.run("entities/by_element", elements=elements)
    }
    links = [
        (nodes[head], name.lower(), nodes[tail])
        for head, name, tail in relationships
        if {head, tail} <= nodes.keys()
    ]
    return list(nodes.values()), links
