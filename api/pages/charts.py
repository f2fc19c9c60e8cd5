"""Coverage as stacked bars, each part of which leads to its articles."""

import calendar
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from ...kg.graph import Graph
from ...kg.news.coverage import Coverage, CoverageQuery, Group, Tally, coverage
from ...kg.news.selection import Selection
from .common import address

# What a bar is divided by: the outlets' ratings, or the articles' own readings.
Split = Literal["sides", "readings"]
SPECTRUM = ("left", "center", "right")
NO_READING = ("unrated", "declined", "unread")
OTHER_TONES, MOST_PERIODS = 5, 36


class Part(NamedTuple):
    name: str
    is_unsure: bool
    stories: int
    href: str | None


class Stack(NamedTuple):
    name: str
    stories: int
    href: str | None
    parts: list[Part]


class Chart(NamedTuple):
    by: str
    split: Split
    stacks: list[Stack]
    # The groups that are not drawn, or over time the stories.
    hidden: int
    csv: str

    @property
    def legend(self) -> list[tuple[str, bool]]:
        return sorted(
            {part[:2] for stack in self.stacks for part in stack.parts}, key=lambda key: _order(*key)
        )


def tone_of(name: str) -> str:
    """The class that colours a label."""
    return (
        name
        if name in SPECTRUM
        else "none"
        if name in NO_READING
        else f"other-{sum(name.encode()) % OTHER_TONES}"
    )


def in_spectrum(pairs: Iterable[tuple[str, Any]]) -> list[tuple[str, Any]]:
    return sorted(pairs, key=lambda pair: _order(pair[0]))


def by_group(graph: Graph, query: CoverageQuery, split: Split = "readings") -> Chart:
    found = coverage(graph, query)
    groups = (
        sorted(found.groups, key=lambda group: _order(group.key or ""))
        if query.by == "side"
        else found.groups
    )
    return _chart(
        query, split, [_stack(query, group, split) for group in groups], found.group_count - len(groups)
    )


def over_time(graph: Graph, query: CoverageQuery, split: Split) -> Chart:
    """By month where those are few, and with a gap for each period that has no article."""
    found = coverage(graph, query := query.model_copy(update={"by": "month", "limit": MOST_PERIODS + 1}))
    if len(_periods(found)) > MOST_PERIODS:
        found = coverage(graph, query := query.model_copy(update={"by": "year"}))
    periods = _periods(found)[-MOST_PERIODS:]
    groups = {group.key: group for group in found.groups}
    stacks = [
        _stack(query, groups[key], split) if key in groups else Stack(key, 0, None, []) for key in periods
    ]
    return _chart(query, split, stacks, sum(one.stories for one in found.groups if one.key not in periods))


def table_of(found: Coverage) -> tuple[list[str], Iterator[dict[str, Any]]]:
    """For a spreadsheet: a column for each count."""

    def row(tally: Tally) -> dict[str, Any]:
        cells = tally.model_dump(include={"articles", "stories", "labelled", "unsure", "declined", "unread"})
        for prefix, field in (("reading", "labels"), ("unsure", "unsure_labels"), ("outlet_side", "sides")):
            cells |= {
                f"{prefix}_{name}": getattr(tally, field).get(name, 0) for name in getattr(found.total, field)
            }
        return cells

    return [found.by, *row(found.total)], ({found.by: group.name, **row(group)} for group in found.groups)


def _chart(query: CoverageQuery, split: Split, stacks: list[Stack], hidden: int) -> Chart:
    csv = address("/ui/coverage.csv", **query.model_dump(exclude={"limit"}, exclude_defaults=True))
    return Chart(query.by, split, stacks, hidden, csv)


def _stack(query: CoverageQuery, group: Group, split: Split) -> Stack:
    filters = query.model_dump(include={*Selection.model_fields, "entity"}) | _narrowed(
        query, group.key or ""
    )

    def articles(**more: Any) -> str | None:
        return address("/ui/articles", **filters | more) if group.key else None

    if split == "sides":
        parts = [Part(side, False, stories, articles(side=side)) for side, stories in group.sides.items()]
    else:
        counts = {(name, True): stories for name, stories in group.unsure_labels.items()}
        counts |= {(name, False): n - group.unsure_labels.get(name, 0) for name, n in group.labels.items()}
        counts |= {("declined", False): group.declined, ("unread", False): group.unread}
        parts = [Part(*key, n, articles(reading=key[0], unsure=key[1])) for key, n in counts.items() if n]
    return Stack(
        group.name or "none", group.stories, articles(), sorted(parts, key=lambda part: _order(*part[:2]))
    )


def _narrowed(query: CoverageQuery, key: str) -> dict[str, str]:
    if query.by not in ("month", "year"):
        return {query.by: key}
    year, month = key[:4], key[5:]
    last = f"{key}-{calendar.monthrange(int(year), int(month))[1]}" if month else f"{year}-12-31"
    return {
        "since": max(f"{year}-{month or '01'}-01", str(query.since or "")),
        "until": min(last, str(query.until or last)),
    }


def _periods(found: Coverage) -> list[str]:
    keys = [group.key for group in found.groups if group.key and group.key.replace("-", "").isdecimal()]
    years = [f"{year:04}" for year in range(int(keys[0][:4]), int(keys[-1][:4]) + 1)] if keys else []
    every = (
        years if found.by == "year" else [f"{year}-{month:02}" for year in years for month in range(1, 13)]
    )
    return [key for key in every if keys[0] <= key <= keys[-1]]


def _order(name: str, is_unsure: bool = False) -> tuple[int, str, bool]:
    """From left to right, with the unsure readings towards the middle."""
    place = SPECTRUM.index(name) if name in SPECTRUM else len(SPECTRUM) + (name in NO_READING)
    return place, name, is_unsure != (name == SPECTRUM[-1])
