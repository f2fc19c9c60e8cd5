"""Entities' vectors in Neo4j. They have nodes of their own, so that writing them is no edit to an entity."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from ..core.records import Record
from .entities import EntityRef
from .graph import Graph, Runner, Transaction

ROWS_PER_STATEMENT = 2000
# The index cannot filter by kind, so it is asked for more than is wanted.
SPARE = 200


class Top(Record):
    limit: int = Field(default=10, ge=1, le=100)


class Neighbour(Record):
    entity: EntityRef
    similarity: float = Field(description="The cosine of the two vectors.")


class Similar(Record):
    entity: EntityRef
    run: str
    similar: list[Neighbour]
    note: str | None = None


def stored_run(graph: Runner) -> str | None:
    return graph.run("vectors/run")


def store_vectors(graph: Graph, run: str, ids: Sequence[str], vectors: Any) -> None:
    """They replace the earlier ones at once. `vectors` is an array with a row for each id."""

    def write(transaction: Transaction) -> None:
        if stored_run(transaction) == run:
            return
        transaction.run("vectors/clear")
        for start in range(0, len(ids), ROWS_PER_STATEMENT):
            part = slice(start, start + ROWS_PER_STATEMENT)
            transaction.run(
                "vectors/write", run=run, rows=list(zip(ids[part], vectors[part].tolist(), strict=True))
            )

    graph.exclusively(write)


def nearest(graph: Runner, entity: EntityRef, run: str, limit: int) -> Similar:
    """Where the index's answers are mostly of other kinds, every entity of this one is compared."""
    asked = {"id": entity.id, "label": entity.type.capitalize(), "limit": limit}
    rows = graph.run("vectors/nearest", **asked, indexed=limit + SPARE)
    if rows is not None and len(rows) < limit:
        rows = graph.run("vectors/nearest", **asked, indexed=None)
    return Similar(
        entity=entity,
        run=run,
        similar=[
            Neighbour(entity=EntityRef(id=id, name=name, type=entity.type), similarity=round(cosine, 4))
            for id, name, cosine in rows or ()
        ],
        note="It had no facts when the embeddings were trained. Train them again." if rows is None else None,
    )
