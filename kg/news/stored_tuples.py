"""Asking what the news says."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Annotated, Any

from pydantic import Field

from ...core.cursors import cursor_at, read_cursor
from ...core.errors import NotFoundError
from ...core.records import Name, Record
from ..entities import EntityRef, reference, resolve
from ..graph import Graph, Runner
from .claims import Tuple
from .links import tuple_id
from .stored_articles import ALL, ArticleRef, Lower, Paging, Selection

Small = Annotated[int, Field(ge=-(10**9), le=0)]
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
        description="On the first page of a filtered list: how many match, by the outlet's side."
    )
    tuples: list[StoredTuple]
    next: str | None


def list_tuples(graph: Graph, query: TupleQuery) -> TupleList:
    start, parameters = _matching(graph, query)
    after = read_cursor(query.cursor, tuple[str, str, Small, Small])
    rows = graph.rows(
        graph.cypher("tuples/list", start=start),
        **parameters,
        after=after and list(after),
        limit=query.limit + 1,
    )
    sides = None
    # Counting every tuple in the store would take long, and say little.
    if not after and any(value for _, value in query if isinstance(value, str | date)):
        sides = dict(
            graph.rows(graph.cypher("tuples/sides", start=start), **parameters, after=None, limit=ALL)[0][0]
        )
    return TupleList(
        sides=sides,
        tuples=[_view(graph, row) for _, row in rows[: query.limit]],
        next=cursor_at(rows[-2][0]) if len(rows) > query.limit else None,
    )


def tuple_rows(graph: Graph, query: TupleFilter) -> Iterator[dict[str, Any]]:
    """Flat, for an export."""
    start, parameters = _matching(graph, query)
    for _, row in graph.stream(graph.cypher("tuples/list", start=start), **parameters, after=None, limit=ALL):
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


def _matching(graph: Graph, query: TupleFilter) -> tuple[str, dict[str, Any]]:
    participants = [
        (role, resolve(graph, name).id) for field, role in _ROLES.items() if (name := getattr(query, field))
    ]
    start = "article" if query.article else "entity" if participants else "verb" if query.verb else "all"
    return graph.cypher(f"tuples/from_{start}"), {
        **query.selection,
        **query.model_dump(include={"article", "asserted", "rejected"}),
        "verb": query.verb and graph.run("tuples/lemma", verb=query.verb),
        "participants": participants,
        "anchor": participants[0][1] if participants else None,
    }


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
