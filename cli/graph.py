"""Commands that look at the graph."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from .output import Json, say, table, warn
from .workspace import workspace

if TYPE_CHECKING:
    from ..kg.neighbors import Neighbor


def neighbors(
    name: Annotated[list[str], typer.Argument(help="An id, a name or an alias.")],
    relation: Annotated[str | None, typer.Option(help="One relation, or several joined by commas.")] = None,
    direction: Annotated[str, typer.Option(help="out, in or both.")] = "both",
    at: Annotated[str | None, typer.Option(help="Only the facts that held on this date.")] = None,
    depth: Annotated[int, typer.Option(help="How many facts away to look, up to 3.")] = 1,
    limit: Annotated[int, typer.Option(help="Facts on a page, up to 1000.")] = 100,
    cursor: Annotated[str | None, typer.Option(help="Where the last page ended.")] = None,
    as_json: Json = False,
) -> None:
    """Show the political facts around an entity."""
    from ..kg.neighbors import NeighborQuery, neighbors

    query = NeighborQuery.parse(
        {
            "relation": relation,
            "direction": direction,
            "at": at,
            "depth": depth,
            "limit": limit,
            "cursor": cursor,
        }
    )
    with workspace() as (graph, _, _):
        found = neighbors(graph, " ".join(name), query)
    if as_json:
        print(found.model_dump_json())
        return
    say(f"{found.entity.name} ({found.entity.type}, {found.entity.id})")
    table(["RELATION", "ENTITY", "FROM", "TO", "SOURCE"], map(_row, found.neighbors))
    if found.next:
        warn(f"There are more: raise --limit, or add --cursor {found.next}")


def _row(fact: "Neighbor") -> list[str]:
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


def status(as_json: Json = False) -> None:
    """Show what this home holds, and which runs are in use."""
    from ..kg.store import count
    from ..models.runs import Runs

    with workspace() as (graph, settings, _):
        report = {"home": str(settings.home), "neo4j": graph.uri, **count(graph).model_dump()}
    report["active_runs"] = {run.task: run.id for run in Runs(settings).all() if run.active}
    if as_json:
        print(json.dumps(report))
        return
    for name, value in report.items():
        shown = (
            ", ".join(f"{key}: {item}" for key, item in value.items()) if isinstance(value, dict) else value
        )
        say(f"{name.replace('_', ' '):<12} {'none' if shown == '' else shown}")
