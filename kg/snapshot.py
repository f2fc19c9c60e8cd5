"""The whole graph at one moment, for exports."""

from dataclasses import dataclass
from datetime import date

from .datasets import Entity, Fact
from .graph import Graph, Transaction
from .schema import Schema
from .states import EntityState, FactState
from .values import to_plain


@dataclass(frozen=True)
class Snapshot:
    schema: Schema
    entities: dict[str, Entity]
    # Every relationship between two entities, in the schema or not.
    facts: list[Fact]


def read_snapshot(graph: Graph, at: date | None = None) -> Snapshot:
    return graph.exclusively(lambda transaction: _read(transaction, at))


def _read(transaction: Transaction, at: date | None) -> Snapshot:
    transaction.run("entities/identify")
    entities, facts = {}, []
    rows = transaction.stream(transaction.cypher("facts/all"), at=at and at.isoformat())
    for id, labels, properties, around in rows:
        entities[id] = EntityState(labels, to_plain(properties)).entity(transaction.schema)
        facts += [
            FactState(id, relationship, tail, to_plain(fields), {}, 0).fact
            for relationship, tail, fields in around
        ]
    return Snapshot(transaction.schema, entities, facts)
