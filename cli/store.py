"""Commands about the store as a whole: its schema, exports, backups and Neo4j Browser."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .options import At, Corpus, Outlet, Reason, Side, Since, Until, given
from .output import say, warn
from .workspace import analyst, workspace

if TYPE_CHECKING:
    from ..kg.backup import Backup

schema = typer.Typer(help="Print the store's schema file, or give it another.")
export = typer.Typer(no_args_is_help=True, help="Write what the graph holds to a file.")
browser = typer.Typer(no_args_is_help=True, help="A style and ready queries for Neo4j Browser.")
Format = Annotated[
    str | None, typer.Option(help="Such as csv, xlsx or jsonl. By default, the output's ending.")
]
Output = Annotated[Path | None, typer.Option(dir_okay=False, help="Without it, standard output.")]
Links = Annotated[bool, typer.Option("--links", help="As links that open the private server's Browser.")]


@schema.callback(invoke_without_command=True)
def show_schema(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        from ..kg.editing.schema_edits import schema_text

        with workspace(as_found=True) as (graph, _, _):
            print(schema_text(graph), end="")


@schema.command("set")
def set_schema(path: Path, reason: Reason = None) -> None:
    """Use this schema file. As a new home's first command, it also leaves out the starter graph."""
    from ..core.files import read_text
    from ..kg.editing.journal import Author
    from ..kg.editing.schema_edits import set_schema
    from ..kg.schema import parse_schema

    wanted = parse_schema(text := read_text(path))
    with workspace(as_found=True) as (graph, settings, _):
        set_schema(graph, text, Author.parse({"by": analyst(settings), "reason": reason or None}))
    say(f"Kinds: {', '.join(wanted.kinds)}\nRelations: {', '.join(wanted.relations)}")


@export.command()
def triples(context: typer.Context, format: Format = None, output: Output = None, at: At = None) -> None:
    """Every fact, with its source, its dates and its entities' names and ids."""
    from ..kg.exporting.run import ExportQuery, export_triples

    write_export(context, ExportQuery, export_triples, "facts")


@export.command()
def articles(
    context: typer.Context,
    format: Format = None,
    output: Output = None,
    q: Annotated[str | None, typer.Option("--words", help="Only those with all of these.")] = None,
    entity: str | None = None,
    outlet: Outlet = None,
    side: Side = None,
    since: Since = None,
    until: Until = None,
    corpus: Corpus = None,
) -> None:
    """Articles, as `ingest` reads them."""
    from ..kg.exporting.run import ArticleExport, export_articles

    write_export(context, ArticleExport, export_articles, "articles")


@export.command()
def pyg(
    context: typer.Context,
    output: Output = None,
    corpus: Corpus = None,
    task: Annotated[str | None, typer.Option(help="Where the labels are for several tasks.")] = None,
    tuples: Annotated[bool, typer.Option(help="Only `train category` needs them.")] = True,
) -> None:
    """A training set, as a zip that `train --data` takes with no database."""
    from ..core.files import replacing
    from ..models.training_sets import TrainingSetQuery, write_training_set

    query = TrainingSetQuery.parse(given(context, "output"))
    with (
        replacing(output) if output else nullcontext(sys.stdout.buffer) as file,
        workspace() as (graph, _, progress),
    ):
        found = write_training_set(graph, query, file, progress)
    warn(f"Wrote {len(found.triples):,} facts and {len(found.articles):,} labelled articles.")


def write_export(context: typer.Context, query_model: Any, export: Callable[..., int], what: str) -> None:
    from ..core.files import replacing

    output = context.params["output"] and Path(context.params["output"])
    ending = {"format": output.suffix[1:].lower()} if output and output.suffix else {}
    query = query_model.parse(ending | given(context, "output"))
    with (
        workspace() as (graph, _, _),
        replacing(output) if output else nullcontext(sys.stdout.buffer) as file,
    ):
        count = export(graph, query, file)
    if output:
        warn(f"Wrote {count:,} {what} to {output}.")


def backup(
    path: Annotated[Path | None, typer.Argument(help="A zip to write, or a folder to write it in.")] = None,
) -> None:
    """Save the graph, its history and the model runs, while the service runs. Prints the file's path."""
    from datetime import datetime

    from ..core.files import replacing
    from ..kg.backup import write_backup

    path = path or Path()
    if path.is_dir():
        path /= f"politigraph-{datetime.now():%Y%m%d-%H%M%S}.zip"
    with replacing(path) as file, workspace() as (graph, settings, progress):
        saved = write_backup(graph, settings, file, progress)
    warn(f"Saved {_contents(saved)}.")
    print(path)


def restore(path: Path) -> None:
    """Restore a backup into a new home, or into an empty server of your own."""
    from ..kg.backup import restore_backup

    with path.open("rb") as file, workspace(as_found=True) as (graph, settings, progress):
        restored = restore_backup(graph, settings, file, progress)
    say(f"Restored {_contents(restored)}, as of {restored.created:%Y-%m-%d %H:%M} UTC.")


def _contents(backup: Backup) -> str:
    counts = {
        **backup.counts.model_dump(exclude={"corpora"}),
        "changes": backup.store.get("changes", 0),
        "runs": backup.runs,
    }
    return ", ".join(f"{name} {number:,}" for name, number in counts.items())


@browser.command()
def queries(links: Links = False) -> None:
    """Print the ready queries."""
    from ..kg.browser import ready_queries

    _show({query.title: query.cypher for query in ready_queries()}, links)


@browser.command()
def style(links: Links = False) -> None:
    """Print the command that gives each kind and relation its colour."""
    from ..kg.browser import style_sheet

    _show({"Colours and captions": f":style {style_sheet()}"}, links)


def _show(commands: dict[str, str], links: bool) -> None:
    if not links:
        return print("\n".join(commands.values()), end="")
    from ..core.errors import InvalidInputError
    from ..core.settings import load_settings
    from ..kg.browser import link
    from ..kg.store import open_store

    with open_store(load_settings()) as store:
        if store.lease is None:
            raise InvalidInputError(
                "Links are for the private server. With your own, paste the text into its Browser."
            )
        for title, command in commands.items():
            say(f"{title}\n  {link(store.lease.browser_url, command)}")
