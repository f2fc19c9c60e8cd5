"""A row for each fact. Importing these rows gives the same graph."""

from collections.abc import Iterator
from typing import Any

from ..datasets import DETAILS, Entity
from ..snapshot import Snapshot
from ..states import DATES

COLUMNS = (
    *("head", "relation", "tail", "source", *DATES, "score", "derived", "triple_id"),
    *(f"{side}_{name}" for name in ("id", "type") for side in ("head", "tail")),
    *(f"{side}_{name}" for side in ("head", "tail") for name in DETAILS),
)


def fact_rows(snapshot: Snapshot) -> Iterator[dict[str, Any]]:
    """An entity's details are in the first row that names it. One that is in no fact gets a row to itself."""
    described: set[str] = set()

    def cells(side: str, entity: Entity) -> dict[str, Any]:
        row: dict[str, Any] = {side: entity.name, f"{side}_id": entity.id, f"{side}_type": entity.type}
        if entity.id not in described:
            described.add(entity.id)
            row |= {f"{side}_{name}": value for name in DETAILS if (value := getattr(entity, name))}
        return row

    for fact in snapshot.facts:
        fields = fact._asdict() | {"triple_id": fact.id}
        yield (
            fields | cells("head", snapshot.entities[fact.head]) | cells("tail", snapshot.entities[fact.tail])
        )
    yield from [
        cells("head", entity) for id, entity in sorted(snapshot.entities.items()) if id not in described
    ]
