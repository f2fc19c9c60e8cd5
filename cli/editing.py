"""Commands that add, change and retract facts and entities."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .graph import show_entity, show_triple
from .options import At, Json, Reason, given
from .output import say_change, table, warn
from .workspace import analyst, workspace

if TYPE_CHECKING:
    from ..kg.editing.edits import Edit

triples = typer.Typer(no_args_is_help=True, help="Show, add, change and retract facts.")
entities = typer.Typer(no_args_is_help=True, help="Find, add, change, merge and retract entities.")

TripleId = Annotated[str, typer.Argument(help="As `neighbors --ids` shows it.")]
Entity = Annotated[str, typer.Argument(help="An id, a name or an alias.")]
IfMatch = Annotated[str | None, typer.Option(help="The etag that you read; refused if it has changed.")]
Source = Annotated[str | None, typer.Option(help="Where it can be checked.")]
Start = Annotated[str | None, typer.Option(help="Its first day.")]
End = Annotated[str | None, typer.Option(help="Its last day.")]
KnownUntil = Annotated[str | None, typer.Option(help="The last day that the source vouches for.")]
Score = Annotated[str | None, typer.Option(help="For a scoreboard relation.")]
Role = Annotated[str | None, typer.Option(help="For an office: what it makes its holder.")]
OutsideIds = Annotated[list[str] | None, typer.Option(help="Such as wikidata:Q76. Repeat it for more.")]


@triples.command("show")
def show_fact(id: TripleId, as_json: Json = False) -> None:
    """Show one fact."""
    from ..kg.triples import get_triple

    with workspace() as (graph, _, _):
        show_triple(get_triple(graph, id), as_json)


@triples.command("add")
def add_fact(
    context: typer.Context,
    head: Entity,
    relation: str,
    tail: Entity,
    source: Source = None,
    start: Start = None,
    end: End = None,
    known_until: KnownUntil = None,
    score: Score = None,
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """Add a fact. One that is there already gains the source."""
    from ..kg.editing.edits import AddTriple

    _apply(AddTriple.parse(given(context)), as_json)


@triples.command("change")
def change_fact(
    context: typer.Context,
    id: TripleId,
    head: str | None = None,
    relation: str | None = None,
    tail: str | None = None,
    start: Start = None,
    end: End = None,
    known_until: KnownUntil = None,
    source: Source = None,
    score: Score = None,
    if_match: IfMatch = None,
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """Change a fact. An empty value, as in --end '', clears a field."""
    from ..kg.editing.edits import ChangeTriple

    _apply(ChangeTriple.parse(given(context)), as_json)


@triples.command("retract")
def retract_fact(
    context: typer.Context,
    id: TripleId,
    if_match: IfMatch = None,
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """Retract a fact. The history keeps it, and no import brings it back."""
    from ..kg.editing.edits import RetractTriple

    _apply(RetractTriple.parse(given(context)), as_json)


@entities.command()
def search(
    text: str, limit: Annotated[int, typer.Option(min=1, max=100)] = 20, as_json: Json = False
) -> None:
    """Find entities by a name, the start of one, or a misspelling."""
    from ..kg.entities import SearchResults, search

    with workspace() as (graph, _, _):
        found = search(graph, text, limit)
    if as_json:
        print(SearchResults(entities=found).model_dump_json())
    else:
        table(
            ["ID", "NAME", "DESCRIPTION"], ([entity.id, entity.name, entity.description] for entity in found)
        )


@entities.command()
def show(name: Entity, at: At = None, as_json: Json = False) -> None:
    """Show an entity's names, ids and offices."""
    from ..kg.entities import ProfileQuery, get_profile

    query = ProfileQuery.parse({"at": at})
    with workspace() as (graph, _, _):
        show_entity(get_profile(graph, name, query), as_json)


@entities.command()
def add(
    context: typer.Context,
    name: str,
    type: Annotated[str, typer.Option(help="One of the schema's kinds, such as person.")],
    id: Annotated[str | None, typer.Option(help="Without one, it is made from the name.")] = None,
    aliases: Annotated[list[str] | None, typer.Option("--alias", help="Repeat it for more.")] = None,
    external_id: OutsideIds = None,
    role: Role = None,
    namesake: Annotated[
        bool, typer.Option("--namesake", help="It is not the one with this name already.")
    ] = False,
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """Add an entity."""
    from ..kg.editing.edits import AddEntity

    _apply(
        AddEntity.parse(given(context, "external_id") | {"external_ids": _by_scheme(external_id)}), as_json
    )


@entities.command()
def change(
    context: typer.Context,
    entity: Entity,
    name: Annotated[str | None, typer.Option(help="The old one becomes an alias.")] = None,
    type: str | None = None,
    add_aliases: Annotated[list[str] | None, typer.Option("--add-alias")] = None,
    remove_aliases: Annotated[list[str] | None, typer.Option("--remove-alias")] = None,
    add_external_id: OutsideIds = None,
    remove_external_ids: Annotated[
        list[str] | None, typer.Option("--remove-external-id", help="Its scheme.")
    ] = None,
    role: Role = None,
    if_match: IfMatch = None,
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """Change an entity's name, kind, aliases or outside ids. It keeps its id."""
    from ..kg.editing.edits import ChangeEntity

    fields = given(context, "add_external_id") | {"add_external_ids": _by_scheme(add_external_id)}
    _apply(ChangeEntity.parse(fields), as_json)


@entities.command()
def retract(
    context: typer.Context,
    entity: Entity,
    with_facts: Annotated[bool, typer.Option("--with-facts", help="Retract its facts too.")] = False,
    if_match: IfMatch = None,
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """Retract an entity."""
    from ..kg.editing.edits import RetractEntity

    _apply(RetractEntity.parse(given(context)), as_json)


@entities.command()
def merge(
    context: typer.Context,
    entity: Entity,
    into: Annotated[str, typer.Option(help="The one that keeps its id and name.")],
    if_match: IfMatch = None,
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """Merge a duplicate into another entity, with its facts and mentions."""
    from ..kg.editing.edits import Merge

    _apply(Merge.parse(given(context)), as_json)


def batch(
    path: Annotated[Path, typer.Argument(help='JSON such as {"edits": [...]}, or JSON Lines of edits.')],
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """Make several edits as one change, all or nothing."""
    from ..ingest.batches import read_batch
    from ..ingest.inputs import InputFile
    from ..kg.editing.apply import apply_batch

    asked = read_batch(InputFile.read(path), reason)
    with workspace() as (graph, settings, _):
        applied = apply_batch(graph, asked, analyst(settings))
    if as_json:
        print(applied.model_dump_json())
    else:
        say_change(applied.change)


def _by_scheme(texts: list[str] | None) -> dict[str, Any]:
    from ..kg.datasets import ids_by_scheme

    return ids_by_scheme(texts or [])


def _apply(edit: Edit, as_json: bool) -> None:
    from ..kg.editing.apply import apply_edit
    from ..kg.triples import Triple

    with workspace() as (graph, settings, _):
        edited = apply_edit(graph, edit, analyst(settings))
    if isinstance(edited.result, Triple):
        show_triple(edited.result, as_json)
    else:
        show_entity(edited.result, as_json)
    if edit.op.startswith("retract"):
        warn("That is what was retracted.")
    say_change(edited.change)
