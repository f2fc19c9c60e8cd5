"""Writing a data set into the graph, with a ledger of what was written.

Whatever later differs from the ledger is an analyst's edit, wherever it was made.
"""

import json
from collections import defaultdict
from typing import Any

from .datasets import Dataset
from .graph import Graph, Transaction


def was_imported(graph: Graph, name: str) -> bool:
    return graph.read("imports/exists", dataset=name)


def import_once(graph: Graph, name: str, dataset: Dataset) -> None:
    """All or nothing. A second call does nothing, so it cannot bring back what an analyst removed."""
    entities: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for entity in dataset.entities:
        entities[entity.type].append(entity.model_dump(mode="json", exclude={"type"}, exclude_none=True))
    facts: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for fact in dataset.facts:
        fields = fact.model_dump(mode="json", exclude={"relation"}, exclude_none=True)
        facts[fact.relation].append(fields | {"id": fact.id})

    def write(transaction: Transaction) -> None:
        if transaction.run("imports/exists", dataset=name):
            return
        for kind, rows in entities.items():
            transaction.rows(graph.cypher("imports/add_entities", label=kind.capitalize()), entities=rows)
        for relation, rows in facts.items():
            types = graph.schema.types([relation])
            transaction.rows(graph.cypher("imports/add_facts", relations=types), facts=rows)
        transaction.run(
            "imports/record", dataset=name, ledger=json.dumps({"entities": entities, "facts": facts})
        )

    graph.exclusively(write)
