"""Commands that look at the graph."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from .options import At, Json, given
from .output import say, say_fields, say_more, say_some, table
from .workspace import workspace

if TYPE_CHECKING:
    from ..kg.entities import Profile
    from ..kg.neighbors import Neighbor
    from ..kg.triples import Triple


def neighbors(
    context: typer.Context,
    name: Annotated[list[str], typer.Argument(help="An id, a name or an alias.")],
    relation: Annotated[str | None, typer.Option(help="One relation, or several joined by commas.")] = None,
    direction: Annotated[str, typer.Option(help="out, in or both.")] = "both",
    at: At = None,
    depth: Annotated[int, typer.Option(help="How many facts away to look, up to 3.")] = 1,
    limit: Annotated[int, typer.Option(help="Facts on a page, up to 1000.")] = 100,
    cursor: Annotated[str | None, typer.Option(help="Where the last page ended.")] = None,
    ids: Annotated[bool, typer.Option("--ids", help="Show each fact's id, to edit it by.")] = False,
    as_json: Json = False,
) -> None:
    """Show the political facts around an entity."""
    from ..kg.neighbors import NeighborQuery, neighbors

    query = NeighborQuery.parse(given(context, "name", "ids"))
    with workspace() as (graph, _, _):
        found = neighbors(graph, " ".join(name), query)
    if as_json:
        print(found.model_dump_json())
        return
    say(f"{found.entity.name} ({found.entity.type}, {found.entity.id})")
    header = ["ID"] * ids + ["RELATION", "ENTITY", "FROM", "TO", "SOURCE"]
    table(header, ([fact.triple_id] * ids + _row(fact) for fact in found.neighbors))
    say_more(found.next)


def _row(fact: Neighbor) -> list[str]:
    relation = f"{fact.relation} ->" if fact.direction == "out" else f"<- {fact.relation}"
    known = f"(known until {fact.known_until})" if fact.unverified and fact.known_until else ""
    via = f"[{fact.via}] " if fact.depth > 1 else ""
    score = "" if fact.score is None else f": {fact.score:g}%"
    return [
        via + relation,
        fact.entity.name,
        fact.start or "",
        f"{fact.end or ''} {known}",
        f"{fact.source or ''}{score}",
    ]


def show_triple(triple: Triple, as_json: bool) -> None:
    if as_json:
        return print(triple.model_dump_json())
    ends = {side: f"{end.name} ({end.id})" for side, end in (("head", triple.head), ("tail", triple.tail))}
    say_fields(triple.model_dump() | ends)


def show_entity(profile: Profile, as_json: bool) -> None:
    if as_json:
        return print(profile.model_dump_json())
    say_fields(profile.model_dump(exclude={"terms", "roles", "states", "parties"}))


def status(as_json: Json = False) -> None:
    """Show what this home holds, and the facts that break the schema or have no source."""
    from ..api.status import read_status
    from ..kg.sweep import sweep

    with workspace() as (graph, settings, progress):
        sweep(graph, progress)
        found = read_status(graph, settings)
    report = {"home": str(settings.home), "neo4j": graph.uri, **found.model_dump()}
    if as_json:
        return print(json.dumps(report))
    say_fields(report | {"problem_count": None, "problems": found.problem_count})
    say_some(
        "To correct",
        [f"{item.subject}: {item.problem} [{item.kind} {item.id or ''}]" for item in found.problems],
    )
