"""Commands for what the news says."""

from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from .graph import show_triple
from .options import Corpus, Cursor, Json, Limit, Outlet, Reason, Side, Since, Until, given
from .output import say, say_change, say_more
from .store import Format, Output, export, write_export
from .workspace import analyst, workspace

if TYPE_CHECKING:
    from ..kg.news.stored_tuples import StoredTuple

tuples = typer.Typer(
    no_args_is_help=True, help="Search and correct what the news says, and make facts of it."
)


def _query(
    context: typer.Context,
    entity: Annotated[str | None, typer.Option(help="As subject or object.")] = None,
    other: Annotated[str | None, typer.Option(help="A second entity, for a pair.")] = None,
    subject: str | None = None,
    object: str | None = None,
    actor: Annotated[
        str | None, typer.Option(help="An active clause's subject, or a passive's agent.")
    ] = None,
    verb: Annotated[str | None, typer.Option(help="Such as say.")] = None,
    article: Annotated[str | None, typer.Option(help="An article's id.")] = None,
    outlet: Outlet = None,
    side: Side = None,
    since: Since = None,
    until: Until = None,
    corpus: Corpus = None,
    asserted: Annotated[
        bool, typer.Option("--asserted", help="Nothing negated, hedged or attributed.")
    ] = False,
    rejected: Annotated[bool, typer.Option("--rejected", help="Those that analysts rejected.")] = False,
    limit: Limit = None,
    cursor: Cursor = None,
    format: Format = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    from ..kg.exporting.run import TupleExport, export_tuples
    from ..kg.news.stored_tuples import TupleQuery, list_tuples

    if context.info_name == "tuples" or format or output:
        return write_export(context, TupleExport, export_tuples, "tuples")
    query = TupleQuery.parse(given(context))
    with workspace() as (graph, _, _):
        found = list_tuples(graph, query)
    if as_json:
        return print(found.model_dump_json())
    if found.sides is not None:
        say(f"By side: {', '.join(f'{name} {count:,}' for name, count in found.sides.items()) or 'none'}")
    _show(found.tuples)
    say_more(found.next)


tuples.command("search", help="Find tuples, newest article first.")(_query)
export.command("tuples", help="Tuples, with their sentences, marks, outlets and sides.")(_query)


@tuples.command()
def correct(
    context: typer.Context,
    id: str,
    subject: str | None = None,
    predicate: str | None = None,
    object: str | None = None,
    extra: list[str] | None = None,
    negated: bool | None = None,
    modality: str | None = None,
    attributed_to: str | None = None,
    lemma: str | None = None,
    subjects: Annotated[list[str] | None, typer.Option("--subject-entity")] = None,
    objects: Annotated[list[str] | None, typer.Option("--object-entity")] = None,
    reason: Reason = None,
) -> None:
    """Correct a tuple. An empty value clears a field."""
    _correct(id, given(context, "id"))


@tuples.command()
def reject(id: str, reason: Reason = None) -> None:
    """Take a tuple out of all answers and exports."""
    _correct(id, {"rejected": True, "reason": reason})


@tuples.command()
def fact(
    context: typer.Context,
    id: str,
    relation: str,
    head: Annotated[str | None, typer.Option(help="Without it, the tuple's subject.")] = None,
    tail: Annotated[str | None, typer.Option(help="Without it, the tuple's object.")] = None,
    start: str | None = None,
    end: str | None = None,
    despite_marks: Annotated[
        bool, typer.Option("--despite-marks", help="Though negated, hedged or attributed.")
    ] = False,
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """Make a fact of a tuple, with its article as the source."""
    from ..kg.news.corrections import FactFromTuple, make_fact
    from ..kg.triples import Triple

    asked = FactFromTuple.parse(given(context, "id"))
    with workspace() as (graph, settings, _):
        edited = make_fact(graph, id, asked, analyst(settings))
    assert isinstance(edited.result, Triple)
    show_triple(edited.result, as_json)
    say_change(edited.change)


def _correct(id: str, fields: dict[str, object]) -> None:
    from ..kg.news.corrections import TupleCorrection, correct_tuple

    asked = TupleCorrection.parse(fields)
    with workspace() as (graph, settings, _):
        found, change = correct_tuple(graph, id, asked, analyst(settings))
    _show([found])
    say_change(change)


def _show(found: list[StoredTuple]) -> None:
    for article, group in groupby(found, key=lambda each: each.article):
        say(
            " · ".join(
                filter(None, (article.date, article.outlet, article.side, article.title or article.id))
            )
        )
        for each in group:
            say(f"  {each.in_words()}  ({each.id})")
