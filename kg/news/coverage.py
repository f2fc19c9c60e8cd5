"""How stored articles lean, by entity, outlet, side, topic, month or year."""

from collections import Counter
from typing import Any, Literal

import numpy as np
from pydantic import Field

from ...core.records import Keyword, Name, Record
from ..articles import DEFAULT_TASK
from ..entities import resolve
from ..graph import Graph
from .catalogue import Basis, Catalogue, Column, catalogue
from .selection import Selection

# How much of a date names each.
PERIODS = {"month": 7, "year": 4}


class CoverageQuery(Selection):
    by: Literal["entity", "outlet", "side", "topic", "month", "year"] = "outlet"
    entity: Name | None = Field(default=None, description="Only the articles that mention it.")
    task: Keyword = DEFAULT_TASK
    limit: int = Field(default=50, ge=1, le=1000, description="The largest groups, or the latest periods.")


class Tally(Record):
    articles: int = Field(description="With every copy of a syndicated story.")
    stories: int = Field(description="The denominator: each story once. All that follows counts stories.")
    labels: dict[str, int] = Field(description="From labels and predictions, the unsure ones included.")
    unsure: int = Field(description="How many in `labels` are predictions that are not confident.")
    unsure_labels: dict[str, int]
    labelled: int = Field(description="How many in `labels` were labelled, not predicted.")
    declined: int = Field(description="Too short, not English or not about politics.")
    unread: int = Field(description="No model has read them yet.")
    sides: dict[str, int] = Field(
        description="By the outlet's rating. A story counts for each side that ran it."
    )


class Group(Tally):
    key: str | None = Field(description="Null for the articles that have none.")
    name: str | None


class Coverage(Record):
    by: str
    task: str
    total: Tally
    groups: list[Group]
    group_count: int


def coverage(graph: Graph, query: CoverageQuery) -> Coverage:
    articles = catalogue(graph)
    selected = articles.selected(query, [resolve(graph, query.entity).id] if query.entity else [], query.task)
    column, rows = _grouping(articles, query.by)
    counts = _Counts(articles, query.task, column.codes[selected[rows]], rows[selected[rows]])
    keys = {code: column.values[code] or None for code in counts.stories}
    if query.by in PERIODS:
        codes = sorted(keys, key=lambda code: keys[code] or "")[-query.limit :]
    else:
        codes = sorted(keys, key=lambda code: (-counts.stories[code], keys[code] or ""))[: query.limit]
    names = (
        dict(graph.run("entities/names", ids=[keys[code] for code in codes])) if query.by == "entity" else {}
    )
    everything = np.flatnonzero(selected)
    return Coverage(
        by=query.by,
        task=query.task,
        total=Tally(**_Counts(articles, query.task, everything * 0, everything).tally(0)),
        groups=[
            Group(key=keys[code], name=names.get(keys[code], keys[code]), **counts.tally(code))
            for code in codes
        ],
        group_count=len(keys),
    )


def _grouping(articles: Catalogue, by: str) -> tuple[Column, np.ndarray]:
    """The groups that articles are in, and for each time the article's row."""
    if by == "entity":
        return articles.names
    if by in PERIODS:
        return articles.dates.mapped(lambda day: day[: PERIODS[by]]), np.arange(len(articles))
    return getattr(articles, f"{by}s"), np.arange(len(articles))


class _Counts:
    def __init__(self, articles: Catalogue, task: str, groups: np.ndarray, rows: np.ndarray) -> None:
        readings, sides = articles.readings(task), articles.sides
        self._readings, self._sides = sorted(readings.values), sides.values
        sureness = np.array([self._readings.index(reading) for reading in readings.values], int)
        stories = groups * len(articles) + articles.stories.codes[rows]

        def once_each(keys: np.ndarray) -> np.ndarray:
            return np.unique(keys, return_index=True)[1]

        # A story's surest copy speaks for it.
        ranks = sureness[readings.codes[rows]]
        surest = (order := ranks.argsort())[once_each(stories[order])]
        for_sides = once_each(stories * len(sides.values) + sides.codes[rows])
        self._by_reading = _cross_counts(groups[surest], ranks[surest])
        self._by_side = _cross_counts(groups[for_sides], sides.codes[rows][for_sides])
        self._articles = np.bincount(groups, minlength=1)
        self.stories = {group: sum(counts.values()) for group, counts in self._by_reading.items()}

    def tally(self, group: int) -> dict[str, Any]:
        bases: list[Counter[str]] = [Counter() for _ in Basis]
        for rank, stories in self._by_reading.get(group, {}).items():
            bases[self._readings[rank].basis][self._readings[rank].label] = stories
        labelled, confident, unsure, declined, unread = bases
        return {
            "articles": int(self._articles[group]),
            "stories": self.stories.get(group, 0),
            "labels": dict(sorted((labelled + confident + unsure).items())),
            "unsure": unsure.total(),
            "unsure_labels": dict(sorted(unsure.items())),
            "labelled": labelled.total(),
            "declined": declined.total(),
            "unread": unread.total(),
            "sides": dict(sorted((self._sides[code], n) for code, n in self._by_side.get(group, {}).items())),
        }


def _cross_counts(groups: np.ndarray, codes: np.ndarray) -> dict[int, dict[int, int]]:
    width, found = int(codes.max(initial=0)) + 1, {}
    for pair, count in zip(
        *np.stack(np.unique(groups * width + codes, return_counts=True)).tolist(), strict=True
    ):
        found.setdefault(pair // width, {})[pair % width] = count
    return found
