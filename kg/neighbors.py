"""The political facts around an entity, a page at a time."""

from typing import Literal

from pydantic import Field

from ..core.cursors import cursor_at, read_cursor
from ..core.dates import Day
from ..core.errors import InvalidInputError
from ..core.records import Record
from .entities import EntityRef, Row, read_entity_rows, reference, resolve
from .graph import Graph
from .triples import Unverified, is_unverified

MAX_LIMIT = 1000
MAX_DEPTH = 3
# The most facts followed to reach the next depth.
MAX_FACTS_FOLLOWED = 50_000


class NeighborQuery(Record):
    relation: str | None = Field(default=None, description="One relation, or several joined by commas.")
    direction: Literal["out", "in", "both"] = "both"
    at: Day | None = Field(default=None, description="Only the facts that held on this date.")
    depth: int = Field(default=1, ge=1, le=MAX_DEPTH)
    limit: int = Field(default=100, ge=1, le=MAX_LIMIT)
    cursor: str | None = Field(default=None, description="The `next` of the previous page.")


class Neighbor(Record):
    relation: str
    direction: Literal["out", "in"]
    entity: EntityRef
    triple_id: str
    source: str | None
    start: str | None
    end: str | None
    known_until: str | None
    unverified: Unverified
    score: float | None
    derived: bool
    depth: int
    via: str = Field(description="The id of the entity at the near end of the fact.")


class Neighborhood(Record):
    entity: EntityRef
    neighbors: list[Neighbor]
    next: str | None


def neighbors(graph: Graph, name: str, query: NeighborQuery) -> Neighborhood:
    """Nearest first. Past depth 1 come the facts that reach entities not met at a smaller depth."""
    types = graph.schema.types(query.relation.split(",")) if query.relation else graph.schema.all_types
    text = graph.cypher("facts/neighbors", relations=types)
    first_depth, after = read_cursor(query.cursor, tuple[int, list[str]]) or (1, [])
    entity = resolve(graph, name)
    at = query.at and query.at.isoformat()
    frontier, seen = [entity.id], []

    def read(after: list[str], limit: int) -> list[Row]:
        parameters = {"frontier": frontier, "seen": seen, "direction": query.direction, "at": at}
        rows = read_entity_rows(graph, text, **parameters, after=after, limit=limit)
        if new := [row["position"][-1] for row in rows if not isinstance(row["triple_id"], str)]:
            graph.run("facts/identify", elements=new, copies=False)
            return read(after, limit)
        return rows

    found: list[tuple[int, Row]] = []
    for depth in range(1, query.depth + 1):
        if depth >= first_depth:
            rows = read(after if depth == first_depth else [], query.limit + 1 - len(found))
            found += [(depth, row) for row in rows]
        if len(found) > query.limit or depth == query.depth:
            break
        rows = read([], MAX_FACTS_FOLLOWED + 1)
        if len(rows) > MAX_FACTS_FOLLOWED:
            problem = f"more than {MAX_FACTS_FOLLOWED} facts lie at depth {depth}; narrow by relation or date"
            raise InvalidInputError.from_fields({"depth": problem})
        reached = {row["id"] for row in rows} - {entity.id}
        frontier, seen = list(reached), list({*seen, *frontier, *reached})

    page = found[: query.limit]
    return Neighborhood(
        entity=entity,
        neighbors=[_neighbor(graph, depth, row, at) for depth, row in page],
        next=cursor_at((page[-1][0], page[-1][1]["position"])) if len(found) > query.limit else None,
    )


def _neighbor(graph: Graph, depth: int, row: Row, at: str | None) -> Neighbor:
    source = row["source"]
    return Neighbor(
        relation=row["position"][0].lower(),
        direction="out" if row["outgoing"] else "in",
        entity=reference(graph, row),
        triple_id=row["triple_id"],
        source=None if source is None else str(source),
        start=row["start"],
        end=row["end"],
        known_until=row["known_until"],
        unverified=is_unverified(row["start"], row["end"], row["known_until"], at),
        score=row["score"],
        derived=row["derived"] is True,
        depth=depth,
        via=str(row["via"]),
    )
