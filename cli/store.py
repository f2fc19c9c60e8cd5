"""Commands about the store as a whole: its schema, exports, backups and Neo4j Browser."""

import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import At, Reason
from .output import say, warn
from .workspace import analyst, workspace

if TYPE_CHECKING:
    from ..kg.backup import Backup

schema = typer.Typer(help="Print the store's schema file, or give it another.")
export = typer.Typer(no_args_is_help=True, help="Write what the graph holds to a file.")
browser = typer.Typer(no_args_is_help=True, help="A style and ready queries for Neo4j Browser.")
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
def triples(
    format: Annotated[
        str | None, typer.Option(help="csv, tsv, xlsx, jsonl, nt or graphml; else the file's ending.")
    ] = None,
    output: Annotated[Path | None, typer.Option(dir_okay=False, help="Without it, standard output.")] = None,
    at: At = None,
) -> None:
    """Every fact, with its source, its dates and its entities' names and ids."""
    from ..core.files import replacing
    from ..kg.exporting.run import ExportQuery, export_triples

    query = ExportQuery.parse({"format": format or (output and output.suffix[1:]) or "csv", "at": at})
    content = io.BytesIO()
    with workspace() as (graph, _, _):
        facts = export_triples(graph, query, content)
    if output is None:
        sys.stdout.buffer.write(content.getvalue())
        return
    with replacing(output) as file:
        file.write(content.getvalue())
    warn(f"Wrote {facts:,} facts to {output}.")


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


def _contents(backup: "Backup") -> str:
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
