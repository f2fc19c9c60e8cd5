"""Commands that use the embeddings."""

from typing import Annotated

import typer

from .options import Json, Limit, given
from .output import table, warn
from .workspace import workspace

Name = Annotated[list[str], typer.Argument(help="An id, a name or an alias.")]


def similar(context: typer.Context, name: Name, limit: Limit = None, as_json: Json = False) -> None:
    """Show the entities of its kind that are nearest to one."""
    from ..kg.vectors import Top
    from ..models.embeddings.served import similar
    from ..models.runs import Runs

    query = Top.parse(given(context, "name"))
    with workspace() as (graph, settings, _):
        found = similar(graph, Runs(settings), " ".join(name), query)
    rows = ([one.entity.name, one.entity.id, f"{one.similarity:.2f}"] for one in found.similar)
    print(found.model_dump_json()) if as_json else table(["ENTITY", "ID", "SIMILARITY"], rows)
    if found.note:
        warn(found.note)


def suggestions(context: typer.Context, name: Name, limit: Limit = None, as_json: Json = False) -> None:
    """Show the facts about an entity that the graph most likely lacks."""
    from ..kg.vectors import Top
    from ..models.embeddings.served import suggestions
    from ..models.runs import Runs

    query = Top.parse(given(context, "name"))
    with workspace() as (graph, settings, _):
        found = suggestions(graph, Runs(settings), " ".join(name), query)
    rows = ([one.head.name, one.relation, one.tail.name, f"{one.score:.2f}"] for one in found.suggestions)
    print(found.model_dump_json()) if as_json else table(["HEAD", "RELATION", "TAIL", "SCORE"], rows)
    if found.note:
        warn(found.note)
