"""Where entities stood on a day: their party, offices and scores, as the models read them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from .graph import Runner

PARTY, OFFICE, IDEOLOGY = "party", "office", "ideology"
# It sorts after every date, so an article without one meets the graph's latest state.
LATEST = "9999"


class Tie(NamedTuple):
    """A fact, seen from its head."""

    id: str | None
    relation: str
    tail: str
    tail_name: str
    tail_kind: str
    start: str | None
    end: str | None


@dataclass(frozen=True)
class Surroundings:
    name: str
    kind: str
    ties: list[Tie]
    # The head and relation of facts that end here, where they were asked for.
    incoming: list[tuple[str, str]]

    def standing(self, day: str | None) -> list[Tie]:
        """The offices held that day, and the party and scores then or else last before.

        Sources date a party by the terms served, so before a first term the first party counts.
        """
        day = day or LATEST
        parties, offices, scores = (
            [tie for tie in self.ties if tie.tail_kind == kind] for kind in (PARTY, OFFICE, IDEOLOGY)
        )
        first = sorted(parties, key=lambda tie: tie.start or "")[:1]
        return [*(_latest(parties, day) or first), *_holding(offices, day), *_latest(scores, day)]


def read_surroundings(
    graph: Runner, ids: Iterable[str], both_ways: Collection[str] = ()
) -> dict[str, Surroundings]:
    rows = graph.rows(graph.cypher("facts/around"), ids=sorted(ids), both_ways=list(both_ways))
    kind_of = graph.schema.kind_of
    return {
        id: Surroundings(
            str(name),
            kind_of(labels),
            sorted(
                (
                    Tie(fact and str(fact), relation, str(tail), str(tail_name), kind_of(tail_labels), *dates)
                    for fact, relation, tail, tail_name, tail_labels, *dates in outgoing
                ),
                key=lambda tie: (tie.relation, tie.tail, tie.start or ""),
            ),
            [(str(head), relation) for head, relation in incoming],
        )
        for id, name, labels, outgoing, incoming in rows
    }


def _holding(ties: list[Tie], day: str) -> list[Tie]:
    """An undated fact gives way to dated ones."""
    dated = [tie for tie in ties if tie.start or tie.end]
    held = [
        tie for tie in dated if (tie.start or "") <= day and (not tie.end or day[: len(tie.end)] <= tie.end)
    ]
    return held if dated else ties


def _latest(ties: list[Tie], day: str) -> list[Tie]:
    last_end = max((tie.end for tie in ties if tie.end and tie.end < day), default=None)
    return _holding(ties, day) or [tie for tie in ties if last_end and tie.end == last_end]
