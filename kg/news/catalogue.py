"""A few columns about every stored article, in memory, to filter, sort and count by.

Neo4j takes seconds to look up each article's outlet, topic and reading in turn. Read from the other end,
an outlet with all its articles, they take a small part of that. A column is read when it is first needed,
and all are dropped at the next write to the store.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import IntEnum
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from ...core.memory import without_collection
from ..articles import DEFAULT_TASK
from ..graph import Graph
from ..memo import Memo
from .outlets import UNRATED, usual_spelling
from .selection import Selection

_current = Memo(2)


class Basis(IntEnum):
    """What a reading rests on, the surest first."""

    LABELLED, CONFIDENT, UNSURE, DECLINED, UNREAD = range(5)


class Reading(NamedTuple):
    basis: Basis
    label: str = ""

    @classmethod
    def predicted(cls, label: str | None, confident: bool) -> Reading:
        return cls(Basis.CONFIDENT if confident else Basis.UNSURE, label) if label else cls(Basis.DECLINED)

    @property
    def name(self) -> str:
        return self.label or self.basis.name.lower()


class Column(NamedTuple):
    values: list[Any]
    # For each article, its value's place.
    codes: np.ndarray

    @classmethod
    def of(cls, values: Iterable[Hashable]) -> Column:
        places: dict[Hashable, int] = {}
        codes = np.array([places.setdefault(value, len(places)) for value in values], int)
        return cls(list(places), codes)

    def where(self, is_wanted: Callable[[Any], bool]) -> np.ndarray:
        return np.array([is_wanted(value) for value in self.values], bool)[self.codes]

    def mapped(self, change: Callable[[Any], Hashable]) -> Column:
        changed = Column.of(map(change, self.values))
        return Column(changed.values, changed.codes[self.codes])


class Catalogue:
    """The newest article is in row 0."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._readings = graph, {}
        with without_collection():
            self._articles = sorted(graph.run("catalogue/articles"), key=itemgetter(0, 1), reverse=True)
        nodes = np.array([row[2] for row in self._articles], int)
        self._by_node = nodes.argsort()
        self._nodes = nodes[self._by_node]

    def __len__(self) -> int:
        return len(self._articles)

    def place(self, row: int) -> tuple[str, str]:
        """Its date and id, which the rows are in falling order of."""
        return self._articles[row][0], self._articles[row][1]

    def ids(self, rows: Iterable[int]) -> list[str]:
        return [self._articles[row][1] for row in rows]

    def rows_of(self, nodes: Sequence[int]) -> np.ndarray:
        """-1 for one that was stored since."""
        if not len(self):
            return np.full(len(nodes), -1)
        asked = np.asarray(nodes, int)
        places = self._nodes.searchsorted(asked).clip(max=len(self) - 1)
        return np.where(self._nodes[places] == asked, self._by_node[places], -1)

    def selected(
        self, selection: Selection, entities: Iterable[str] = (), task: str = DEFAULT_TASK
    ) -> np.ndarray:
        """For each row, whether it passes the filters and names all of `entities`."""
        tests = [self._among("naming", id=id) for id in entities]
        if selection.since or selection.until:
            first, last = str(selection.since or "0"), str(selection.until or "9999-99")
            tests.append(self.dates.where(lambda day: first <= day[:10] <= last))
        if selection.outlet:
            names = (selection.outlet, usual_spelling(selection.outlet).lower())
            by_domain = self._column(4).where(lambda publisher: publisher in names)
            tests.append(by_domain | self.outlets.where(lambda name: str(name or "").lower() in names))
        if selection.side:
            tests.append(self.sides.where(lambda side: side == selection.side))
        if selection.topic:
            tests.append(self.topics.where(lambda topic: str(topic or "").lower() == selection.topic))
        if selection.corpus:
            tests.append(self._among("corpus", name=selection.corpus))
        if selection.reading:
            tests.append(self.readings(task).where(lambda reading: reading.name == selection.reading))
        if (unsure := selection.unsure) is not None:
            tests.append(self.readings(task).where(lambda reading: (reading.basis == Basis.UNSURE) == unsure))
        return np.logical_and.reduce([np.ones(len(self), bool), *tests])

    @cached_property
    def dates(self) -> Column:
        return self._column(0)

    @cached_property
    def stories(self) -> Column:
        return self._column(3)

    @cached_property
    def outlets(self) -> Column:
        return self._rated_outlets.mapped(lambda outlet: outlet and outlet[0])

    @cached_property
    def sides(self) -> Column:
        return self._rated_outlets.mapped(lambda outlet: (outlet and outlet[1]) or UNRATED)

    @cached_property
    def topics(self) -> Column:
        return self._spread(self._graph.run("catalogue/topics"), [row[5] for row in self._articles])

    @cached_property
    def names(self) -> tuple[Column, np.ndarray]:
        """An entity for each time that an article names one, and that article's row."""
        named = self._graph.run("catalogue/names")
        codes = np.repeat(np.arange(len(named)), [len(nodes) for _, nodes in named])
        rows = self.rows_of([node for _, nodes in named for node in nodes])
        return Column([id for id, _ in named], codes[rows >= 0]), rows[rows >= 0]

    def readings(self, task: str) -> Column:
        """The one task that was last asked for is kept, since its name comes from a user."""
        if (found := self._readings.get(task)) is None:
            run = self._graph.run
            groups = [
                (Reading.predicted(*made), nodes) for *made, nodes in run("catalogue/predictions", task=task)
            ]
            groups += [
                (Reading(Basis.LABELLED, name), nodes) for name, nodes in run("catalogue/labels", task=task)
            ]
            self._readings = {task: (found := self._spread(groups, [Reading(Basis.UNREAD)] * len(self)))}
        return found

    @cached_property
    def _rated_outlets(self) -> Column:
        groups = ((tuple(outlet), nodes) for outlet, nodes in self._graph.run("catalogue/outlets"))
        return self._spread(groups, [None] * len(self))

    def _column(self, place: int) -> Column:
        return Column.of(row[place] for row in self._articles)

    def _among(self, name: str, /, **parameters: str) -> np.ndarray:
        found, rows = (
            np.zeros(len(self), bool),
            self.rows_of(self._graph.run(f"catalogue/{name}", **parameters)),
        )
        found[rows[rows >= 0]] = True
        return found

    def _spread(self, groups: Iterable[tuple[Hashable, list[int]]], values: list[Any]) -> Column:
        """`values`, with each group's in place for its articles."""
        by_node = {node: value for value, nodes in groups for node in nodes}
        for row, value in zip(self.rows_of(list(by_node)).tolist(), by_node.values(), strict=True):
            if row >= 0:
                values[row] = value
        return Column.of(values)


def catalogue(graph: Graph) -> Catalogue:
    return _current.get(graph, None, lambda: Catalogue(graph))
