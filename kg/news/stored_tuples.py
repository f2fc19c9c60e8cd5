"""Asking what the news says."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, islice
from typing import Any, NamedTuple

import numpy as np
from pydantic import Field

from ...core.cursors import cursor_at, read_cursor
from ...core.errors import NotFoundError
from ...core.records import Name, Record
from ..entities import EntityRef, reference, resolve
from ..graph import Graph, Runner
from .catalogue import catalogue
from .claims import Tuple
from .links import tuple_id
from .selection import Lower, Paging, Selection
from .stored_articles import ROWS_PER_QUERY, ArticleRef

# What can be looked through at once, in a part of a second. An article has about a hundred tuples.
MOST_TUPLES, MOST_ARTICLES = 30_000, 200
FIRST_ARTICLES = 8
_ROLES = {"entity": "ANY", "other": "ANY", "subject": "SUBJECT", "object": "OBJECT", "actor": "ACTOR"}


class TupleFilter(Selection):
    entity: Name | None = Field(default=None, description="As subject or object.")
    other: Name | None = Field(default=None, description="A second entity, for a pair.")
    subject: Name | None = None
    object: Name | None = None
    actor: Name | None = Field(
        default=None, description="The subject of an active clause, or a passive's agent."
    )
    verb: Lower | None = Field(default=None, description="A lemma such as `say`, or a form of one.")
    article: Name | None = Field(default=None, description="An article's id.")
    asserted: bool = Field(default=False, description="Only what is not negated, hedged or attributed.")
    rejected: bool = Field(default=False, description="Those that analysts rejected, in place of the others.")


class TupleQuery(TupleFilter, Paging):
    pass


class StoredTuple(Tuple):
    id: str
    article: ArticleRef
    subjects: list[EntityRef]
    objects: list[EntityRef]
    corrected: bool
    rejected: bool


class TupleList(Record):
    sides: dict[str, int] | None = Field(
        description="How many match, by the outlet's side. Null where there are too many to look through."
    )
    tuples: list[StoredTuple]
    next: str | None


def list_tuples(graph: Graph, query: TupleQuery) -> TupleList:
    after = read_cursor(query.cursor, tuple[str, str, int, int])
    search = _Search(graph, query, after)
    page = list(islice(search.hits, query.limit + 1))
    return TupleList(
        sides=search.sides,
        tuples=[_view(graph, row) for row in _views(graph, page[: query.limit])],
        next=cursor_at(page[-2].position) if len(page) > query.limit else None,
    )


def tuple_rows(graph: Graph, query: TupleFilter) -> Iterator[dict[str, Any]]:
    """Flat, for an export."""
    hits = _Search(graph, query).hits
    while rows := list(islice(hits, ROWS_PER_QUERY)):
        for row in _views(graph, rows):
            found = _view(graph, row)
            ids = {side: [entity.id for entity in getattr(found, side)] for side in ("subjects", "objects")}
            yield row["article"] | dict(found) | ids | {"article": found.article.id}


def get_tuple(graph: Runner, id: str) -> StoredTuple:
    if (row := graph.run("tuples/get", **place_of(id))) is None:
        raise NotFoundError(f"There is no tuple {id[:80]!r}. The list of tuples gives their ids.")
    return _view(graph, row)


def place_of(id: str) -> dict[str, Any]:
    found = re.fullmatch(r"(.*)~([0-9]{1,9})~([0-9]{1,9})", id, re.S)
    article, paragraph, number = found.groups() if found else ("", "0", "0")
    return {"article": article, "paragraph": int(paragraph), "number": int(number)}


Position = tuple[str, str, int, int]


class _Hit(NamedTuple):
    # It falls from the newest article to the oldest, and through each one's text.
    position: Position
    node: int


class _Search:
    """It starts from the rarest thing that is asked for. If all are common, the newest articles soon do."""

    def __init__(self, graph: Graph, query: TupleFilter, after: Position | None = None) -> None:
        self._graph, self._articles = graph, catalogue(graph)
        participants = [
            (role, resolve(graph, name).id)
            for field, role in _ROLES.items()
            if (name := getattr(query, field))
        ]
        verb, entities = (
            query.verb and graph.run("tuples/lemma", verb=query.verb),
            [id for _, id in participants],
        )
        self._wanted = query.model_dump(include={"asserted", "rejected"}) | {
            "verb": verb,
            "participants": participants,
        }
        self._selected = self._articles.selected(query, entities)
        rows = np.flatnonzero(self._selected).tolist()
        self.sides: dict[str, int] | None = None
        if anchor := self._anchor(query, rows, entities, verb):
            places, sides = self._places(*anchor), self._articles.sides
            self.sides = dict(
                sorted(Counter(sides.values[code] for code in sides.codes[places[:, 0]]).items())
            )
            hits = self._hits(places)
        else:
            hits = self._newest_first(
                dropwhile(lambda row: after and self._articles.place(row) > after[:2], rows)
            )
        self.hits = dropwhile(lambda hit: after and hit.position >= after, hits)

    def _anchor(
        self, query: TupleFilter, rows: list[int], entities: list[str], verb: str | None
    ) -> tuple[str, Any] | None:
        if query.article:
            return "articles", [query.article]
        if query.rejected:
            return "rejected", True
        degrees, uses = self._graph.run("tuples/anchors", entities=entities, verb=verb, most=MOST_TUPLES + 1)
        sizes = [(degree or 0, "entity", id) for degree, id in zip(degrees, entities, strict=True)]
        size, start, anchor = min(
            [*sizes, (uses if verb else MOST_TUPLES + 1, "verb", verb)], key=lambda one: one[0]
        )
        if size <= MOST_TUPLES:
            return start, anchor
        return ("articles", self._articles.ids(rows)) if len(rows) <= MOST_ARTICLES else None

    def _newest_first(self, rows: Iterator[int]) -> Iterator[_Hit]:
        count = FIRST_ARTICLES
        while ids := self._articles.ids(islice(rows, count)):
            yield from self._hits(self._places("articles", ids))
            count = min(2 * count, MOST_ARTICLES)

    def _places(self, start: str, anchor: Any) -> np.ndarray:
        """In order, each one's row in the catalogue, paragraph, number and node."""
        text = self._graph.cypher("tuples/places", start=self._graph.cypher(f"tuples/from_{start}"))
        places = np.array(self._graph.rows(text, anchor=anchor, **self._wanted)[0][0], int).reshape(-1, 4)
        places[:, 0] = self._articles.rows_of(places[:, 0].tolist())
        places = places[places[:, 0] >= 0]
        places = places[self._selected[places[:, 0]]]
        return places[np.lexsort(places.T[::-1])]

    def _hits(self, places: np.ndarray) -> Iterator[_Hit]:
        for row, paragraph, number, node in places.tolist():
            yield _Hit((*self._articles.place(row), -paragraph, -number), node)


def _views(graph: Runner, hits: list[_Hit]) -> list[dict[str, Any]]:
    return graph.run("tuples/views", nodes=[hit.node for hit in hits])


def _view(graph: Runner, row: dict[str, Any]) -> StoredTuple:
    subjects, objects = (
        [
            reference(graph, link)
            for link in sorted(row["links"], key=lambda link: link["id"])
            if link["role"] == role
        ]
        for role in ("SUBJECT", "OBJECT")
    )
    return StoredTuple(
        **{name: row[name] for name in Tuple.model_fields},
        id=tuple_id(row["article"]["id"], row["paragraph"], row["number"]),
        article=row["article"],
        subjects=subjects,
        objects=objects,
        corrected=bool(row["corrected"]),
        rejected=bool(row["rejected"]),
    )
