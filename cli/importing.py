"""Commands that bring facts in from files and public sources."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import Json, Reason, given
from .output import say, say_change, say_some, warn
from .workspace import analyst, workspace

if TYPE_CHECKING:
    from ..kg.importing.run import ImportReport

imports = typer.Typer(
    no_args_is_help=True, help="Add facts from a file. Nothing that an analyst did is undone."
)

Paths = Annotated[list[Path], typer.Argument(help="Files, folders or zips; - is standard input.")]
Dataset = Annotated[str | None, typer.Option(help="The data set's name. Without one, the file's.")]
Replace = Annotated[bool, typer.Option("--replace", help="Also retire what this data set no longer has.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would change, and write nothing.")]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Import the good rows even if others are bad.")]
Since = Annotated[str | None, typer.Option(help="Leave out those gone by this date; 2011-01-03 by default.")]
AddUnknown = Annotated[
    bool, typer.Option("--add-unknown", help="Add people who match nobody, without review.")
]
STEPS_SHOWN = 200


def _table(
    context: typer.Context,
    paths: Paths,
    source: Annotated[
        str | None, typer.Option(help="For rows without one. Otherwise the file's name.")
    ] = None,
    date_order: Annotated[str | None, typer.Option(help="dmy or mdy, for dates such as 03/01/2013.")] = None,
    dataset: Dataset = None,
    replace: Replace = False,
    dry_run: DryRun = False,
    skip_bad: SkipBad = False,
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    _import(context)


imports.command("triples", help="A table of head, relation and tail: CSV, TSV, xlsx or JSON Lines.")(_table)
imports.command("officeholders", help="A table of position, person, start and end.")(_table)


@imports.command()
def legislators(
    context: typer.Context,
    paths: Paths,
    since: Since = None,
    dataset: Dataset = None,
    replace: Replace = False,
    dry_run: DryRun = False,
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """Members of Congress and presidents, from unitedstates/congress-legislators."""
    _import(context)


@imports.command()
def governors(
    context: typer.Context,
    paths: Paths,
    dataset: Dataset = None,
    replace: Replace = False,
    dry_run: DryRun = False,
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """Governors, from openstates/people."""
    _import(context)


@imports.command()
def scorecard(
    context: typer.Context,
    paths: Paths,
    ideology: Annotated[
        str | None, typer.Option(help="What a high score stands for, such as liberal.")
    ] = None,
    group: Annotated[str | None, typer.Option(help="Who made it. Without it, the file's name.")] = None,
    year: Annotated[int | None, typer.Option(help="Without a period, the year in the file's name.")] = None,
    congress: Annotated[int | None, typer.Option(help="The congress that it scores.")] = None,
    start: Annotated[str | None, typer.Option(help="With --end, any other period.")] = None,
    end: str | None = None,
    out_of: Annotated[float | None, typer.Option(help="The top score, if it is not 100.")] = None,
    dataset: Dataset = None,
    replace: Replace = False,
    dry_run: DryRun = False,
    skip_bad: SkipBad = False,
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """Any group's scores for politicians."""
    _import(context)


@imports.command()
def voteview(
    context: typer.Context,
    paths: Paths,
    since: Since = None,
    add_unknown: AddUnknown = False,
    dataset: Dataset = None,
    replace: Replace = False,
    dry_run: DryRun = False,
    skip_bad: SkipBad = False,
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """Who sat in each congress and how they voted, from Voteview's member files."""
    _import(context)


@imports.command()
def kgap(
    context: typer.Context,
    paths: Paths,
    add_unknown: AddUnknown = False,
    dataset: Dataset = None,
    replace: Replace = False,
    dry_run: DryRun = False,
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """The graph published with KGAP."""
    _import(context)


@imports.command()
def starter(dry_run: DryRun = False, as_json: Json = False) -> None:
    """The packaged starter graph, for a store that began without it or undid it."""
    from ..kg.importing.starter import import_starter

    with workspace() as (graph, settings, progress):
        report = import_starter(graph, analyst(settings), progress, dry_run)
    _show(report, as_json)


def fetch(
    dataset: Annotated[
        str, typer.Argument(help="legislators, officeholders, governors, voteview, kgap or scorecards.")
    ],
) -> None:
    """Download a public data set from its makers, and print the folder to import it from."""
    from ..core.progress import terminal_progress
    from ..core.settings import load_settings
    from ..ingest.sources.fetching import fetch

    with terminal_progress() as progress:
        folder = fetch(load_settings(), dataset, progress)
    print(folder)


@imports.command()
def profiles(paths: Paths, as_json: Json = False) -> None:
    """A table of creators' descriptions, posts, followers and followees, for `train creators`."""
    from ..ingest.inputs import InputFile, read_paths
    from ..ingest.profiles import PATTERNS, import_profiles

    is_piped = paths == [Path("-")]
    files = (
        [InputFile.of_stream("standard input", sys.stdin.buffer)] if is_piped else read_paths(paths, PATTERNS)
    )
    with workspace() as (graph, _, _):
        stored = import_profiles(graph, files)
    words = f"Profiles stored: {stored.profiles:,}, of which {stored.with_articles:,} have articles."
    print(stored.model_dump_json()) if as_json else say(words)


def _import(context: typer.Context) -> None:
    from ..core.errors import InvalidInputError
    from ..ingest.importers import IMPORTERS, import_files
    from ..ingest.inputs import InputFile, read_paths

    kind, paths = str(context.info_name), list(map(Path, context.params["paths"]))
    options = IMPORTERS[kind].options.parse(given(context, "paths"))
    if paths == [Path("-")]:
        if options.replace and not options.dataset:
            raise InvalidInputError.from_fields({"dataset": "name the data set to replace"})
        files = [InputFile.of_stream(options.dataset or "standard input", sys.stdin.buffer)]
    else:
        files = read_paths(paths, IMPORTERS[kind].patterns)
    if len(paths) == 1 and paths[0].is_dir() and not options.dataset:
        options = options.model_copy(update={"dataset": paths[0].resolve().name})
    with workspace() as (graph, settings, progress):
        report = import_files(graph, kind, files, options, analyst(settings), progress)
    _show(report, context.params["as_json"])


def _show(report: ImportReport, as_json: bool) -> None:
    if as_json:
        return print(report.model_dump_json())
    for step in report.steps[:STEPS_SHOWN]:
        say(step.summary)
    if len(report.steps) > STEPS_SHOWN:
        say("… --json lists more.")
    if not report.dry_run:
        say_some("New entities", report.new_entities)
    say_some("Withheld", report.withheld)
    say_some("Left out", report.left_out)
    if report.ignored_columns:
        say(f"Columns not used: {', '.join(report.ignored_columns)}")
    counts = ", ".join(
        f"{name.replace('_', ' ')} {number:,}" for name, number in report.counts.items() if number
    )
    say(f"{report.dataset}: {counts or 'nothing to add'}.")
    if report.dry_run:
        warn("That was a dry run. Nothing was written.")
    elif report.change:
        say_change(report.change)
    if report.counts["proposed"] and not report.dry_run:
        warn("`politigraph review` lists what was proposed.")
