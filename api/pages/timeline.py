"""Laying out dated facts along the years."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from math import ceil
from typing import NamedTuple

from ...kg.entities import EntityRef
from ...kg.neighbors import Neighbor

MOST_ROWS, MOST_TICKS = 24, 8
KINDS_FIRST = ("office", "party", "organization")


class Bar(NamedTuple):
    fact: Neighbor
    # In per cent.
    start: float
    width: float


class Row(NamedTuple):
    entity: EntityRef
    note: str
    bars: list[Bar]


class Timeline(NamedTuple):
    rows: list[Row]
    ticks: list[tuple[int, float]]
    hidden: int


def lay_out(facts: Sequence[Neighbor], today: date) -> Timeline | None:
    """An entity's own facts, or without any those that lead to it, such as an office's holders."""
    dated = [fact for fact in facts if _year(fact.start) and fact.entity.type != "period"]
    own = [fact for fact in dated if fact.direction == "out" and fact.entity.type not in ("state", "person")]
    groups: dict[tuple[EntityRef, str], list[Neighbor]] = {}
    for fact in sorted(own or dated, key=lambda fact: fact.start or "", reverse=not own):
        # A scoreboard's bands are relations of their own, and its source ends in the year, but it is one row.
        scorer = (fact.source or "score").partition(",")[0]
        note = fact.relation.replace("_", " ") if fact.score is None else scorer
        groups.setdefault((fact.entity, note), []).append(fact)
    keys = sorted(groups, key=lambda key: (*KINDS_FIRST, key[0].type).index(key[0].type))[:MOST_ROWS]
    if not keys:
        return None

    def span(fact: Neighbor) -> tuple[float, float]:
        start = _year(fact.start)
        return start, max(start, _year(fact.end or fact.known_until or str(today)))

    spans = [span(fact) for key in keys for fact in groups[key]]
    first, last = int(min(start for start, _ in spans)), int(max(end for _, end in spans)) + 1

    def along(year: float) -> float:
        return round(100 * (year - first) / (last - first), 2)

    def bar(fact: Neighbor) -> Bar:
        start, end = map(along, span(fact))
        return Bar(fact, start, round(max(end - start, 0.5), 2))

    return Timeline(
        [Row(*key, [*map(bar, groups[key])]) for key in keys],
        [(year, along(year)) for year in range(first, last, ceil((last - first) / MOST_TICKS))],
        len(groups) - len(keys),
    )


def _year(day: str | None) -> float:
    """0 for what is no date. Browser lets anything be typed."""
    with suppress(ValueError):
        found = date.fromisoformat((day or "")[:10])
        return found.year + (found.timetuple().tm_yday - 1) / 366
    return 0
