"""A single fact as users see it."""

from datetime import date
from typing import Annotated

from pydantic import Field

from ..core.errors import NotFoundError
from ..core.records import Record, digest
from .datasets import Fact
from .entities import EntityRef, reference
from .graph import Runner
from .states import FactState
from .values import to_plain

Unverified = Annotated[
    bool, Field(description="No source vouches for it on the date asked, or else up to its end.")
]


class Triple(Record):
    id: str
    head: EntityRef
    relation: str
    tail: EntityRef
    source: str | None = Field(description="Several are joined by semicolons.")
    start: str | None
    end: str | None
    known_until: str | None
    unverified: Unverified
    score: float | None
    derived: bool = Field(description="Worked out from other facts; no source states it.")
    etag: str = Field(description="Changes whenever the fact does.")

    @classmethod
    def of(cls, state: FactState, head: EntityRef, tail: EntityRef) -> Triple:
        fact = state.fact
        return cls(
            **fact._asdict() | {"head": head, "tail": tail, "score": number(fact.score)},
            unverified=is_unverified(fact.start, fact.end, fact.known_until, None),
            etag=fact_etag(state),
        )


def get_triple(graph: Runner, triple_id: str) -> Triple:
    for head, relationship, tail, properties in graph.run("facts/by_id", id=triple_id):
        state = FactState(head["id"], relationship, tail["id"], to_plain(properties), {}, 0)
        return Triple.of(state, reference(graph, head), reference(graph, tail))
    raise no_such_triple(triple_id)


def no_such_triple(triple_id: str) -> NotFoundError:
    return NotFoundError(
        f"There is no fact {triple_id[:64]!r}. An entity's neighbours give each fact's `triple_id`, "
        "and its history shows those that were retracted."
    )


def fact_etag(state: FactState) -> str:
    return digest(*state[:3], sorted(state.properties.items()))


def is_unverified(start: str | None, end: str | None, known_until: str | None, at: str | None) -> bool:
    if known_until:
        return (at or end or date.today().isoformat()) > known_until
    return at is not None and start is None and end is None


def number(value: object) -> float | None:
    return value if isinstance(value, int | float) else None


def describe(fact: Fact, head_name: str, tail_name: str) -> str:
    """ "Ted Cruz from Texas (since 2013-01-03)"."""
    span = {
        (True, True): f"{fact.start} to {fact.end}",
        (True, False): f"since {fact.start}",
        (False, True): f"until {fact.end}",
    }.get((bool(fact.start), bool(fact.end)))
    score = None if number(fact.score) is None else f"score {fact.score:g}"
    details = ", ".join(filter(None, (span, score)))
    return f"{head_name} {fact.relation} {tail_name}" + (f" ({details})" if details else "")
