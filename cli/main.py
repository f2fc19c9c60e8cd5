"""The entry point: the list of commands, and the one place where errors become messages."""

import io
import os
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer

from ..core.errors import PolitigraphError
from ..core.memory import collect_seldom, do_without_torch, hidden
from . import (
    articles,
    coverage,
    editing,
    embeddings,
    graph,
    history,
    importing,
    jobs,
    news,
    runs,
    service,
    starter,
    store,
    training,
    tuples,
)
from .output import warn

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)
for command in (
    *(service.serve, graph.status, graph.neighbors, embeddings.similar, embeddings.suggestions),
    *(
        articles.ingest,
        articles.analyze,
        articles.extract,
        articles.propose,
        coverage.predict,
        coverage.coverage,
    ),
    *(editing.batch, history.history, history.change, history.undo, history.duplicates),
    *(importing.fetch, store.backup, store.restore, service.worker),
):
    app.command()(command)
app.command(cls=training.EvaluateCommand)(training.evaluate)
for name, group in {
    "triples": editing.triples,
    "entities": editing.entities,
    "articles": news.articles,
    "tuples": tuples.tuples,
    "outlets": news.outlets,
    "feeds": news.feeds,
    "review": history.review,
    "import": importing.imports,
    "export": store.export,
    "schema": store.schema,
    "browser": store.browser,
    "train": training.train,
    "runs": runs.runs,
    "jobs": jobs.jobs,
    "token": service.token,
    "starter": starter.starter,
}.items():
    app.add_typer(group, name=name)


def _show_version(asked: bool) -> None:
    if asked:
        print(version("politigraph"))
        raise typer.Exit


@app.callback()
def describe(
    context: typer.Context,
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """A political knowledge graph in Neo4j, and graph neural networks that read the news with it."""
    # Neo4j's driver loads these if it can, which takes longer than all the rest of a short command.
    # Other commands may send it NumPy's numbers.
    with hidden("pandas", "pyarrow", *["numpy"] * (context.invoked_subcommand == "neighbors")):
        import_module("..kg.graph", __package__)


def main() -> None:
    collect_seldom()
    # Threads that spin while they wait make torch many times slower whenever anything else needs a core.
    os.environ.setdefault("GOMP_SPINCOUNT", "10000")
    if sys.argv[1:2] and sys.argv[1] in ("ingest", "extract", "propose", "articles", "feeds"):
        do_without_torch()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except PolitigraphError as error:
        warn(str(error))
        for candidate in error.details.get("candidates", []):
            warn(f"  {candidate['id']}: {candidate['name']} ({candidate['description']})")
        sys.exit(error.exit_code)
    except OSError as error:
        warn(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
        sys.exit(1)
