"""Commands that read articles."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .analysis_report import show_analysis
from .options import Json, given
from .output import fail_if_any, say, warn
from .workspace import workspace

if TYPE_CHECKING:
    from ..core.progress import Progress
    from ..core.settings import Settings
    from ..ingest.articles.entries import Item
    from ..ingest.articles.intake import Intake
    from ..ingest.inputs import InputFile
    from ..kg.articles import Entry
    from ..kg.graph import Graph

Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="PATH|URL...", help="Text, pages, feeds, tables, JSON or folders; - is standard input."
    ),
]
Column = Annotated[list[str] | None, typer.Option(help="Such as text=Body. Repeat it for more.")]
DateOrder = Annotated[str | None, typer.Option(help="dmy or mdy, for dates such as 03/01/2013.")]
FollowLinks = Annotated[
    bool | None, typer.Option(help="Fetch a feed's pages. By default, only if the feed is a URL.")
]


def ingest(
    context: typer.Context,
    sources: Sources,
    corpus: Annotated[
        str | None, typer.Option(help="A name to train or evaluate on these articles by.")
    ] = None,
    task: Annotated[str | None, typer.Option(help="What their labels are for, if not perspective.")] = None,
    per_publisher: Annotated[
        int | None, typer.Option(min=1, help="Keep at most this many from each.")
    ] = None,
    column: Column = None,
    date_order: DateOrder = None,
    follow_links: FollowLinks = None,
    predict: Annotated[bool, typer.Option(help="Then judge them with the active runs.")] = True,
    as_json: Json = False,
) -> None:
    """Store articles with their mentions, tuples and predictions.

    None is stored twice, so a stopped run can be repeated.
    """
    from dataclasses import replace
    from functools import partial

    from ..ingest.pipeline import Destination, ingest
    from ..ingest.spreading import spread_over_publishers
    from ..kg.news.storing import stored_under

    destination, (intake, inputs) = Destination.parse({"corpus": corpus, "task": task}), _intake(context)
    with workspace() as (graph, settings, progress):
        items = replace(intake, stored_under=partial(stored_under, graph), progress=progress).read(inputs)
        result = ingest(
            graph,
            settings,
            spread_over_publishers(items, per_publisher) if per_publisher else items,
            destination,
            progress,
        )
        if predict and result.added:
            _predict(graph, settings, result.added_ids, progress)
    if as_json:
        print(result.model_dump_json())
    else:
        say(f"{result.added} added, {result.skipped} skipped, {result.failed} failed.")
        for reason, count in result.reasons.items():
            say(f"  {count}: {reason}")
    fail_if_any(
        [f"{found.place}: {found.reason}" for found in result.articles if found.status == "failed"],
        result.failed,
    )


def analyze(
    context: typer.Context,
    sources: Sources,
    column: Column = None,
    date_order: DateOrder = None,
    follow_links: FollowLinks = None,
    as_json: Json = False,
) -> None:
    """Say how articles lean, whom they mention and what they claim. Nothing is stored."""
    from itertools import chain, tee

    from ..models.analysis import Analyzer

    (intake, inputs), problems = _intake(context), []
    entries = _readable(intake.read(inputs), problems)
    if first := next(entries, None):
        entries, copies = tee(chain([first], entries))
        with workspace() as (graph, settings, progress):
            analyses = Analyzer(graph, settings).analyze((entry.article for entry in copies), progress)
            for analysis, entry in zip(analyses, entries, strict=True):
                print(analysis.model_dump_json(), flush=True) if as_json else show_analysis(
                    entry.article.title or entry.place, analysis
                )
    fail_if_any(problems)


def extract(
    context: typer.Context,
    sources: Sources,
    sentences: Annotated[bool, typer.Option("--sentences", help="Each line is one sentence.")] = False,
    graph: Annotated[
        bool, typer.Option("--graph", help="Print each article's nodes and edges, as JSON.")
    ] = False,
    column: Column = None,
    as_json: Json = False,
) -> None:
    """Print the tuples that NewsIE finds. It needs no database."""
    from pydantic_core import to_json

    from ..core.progress import terminal_progress
    from ..core.settings import load_settings
    from ..ingest.articles.language import foreign_language, not_english
    from ..ingest.newsie.aggregation import knowledge_base
    from ..ingest.newsie.texts import extract_lines, extract_paragraphs
    from ..ingest.parser_model import parser_model
    from ..kg.news.claims import Tuple

    (intake, inputs), problems = _intake(context), []
    with terminal_progress() as progress:
        model = parser_model(load_settings(), progress)

    def show(found: Iterable[Tuple]) -> None:
        for each in found:
            print(each.model_dump_json()) if as_json else say(each.in_words())

    if sentences:
        return show(found for source in inputs for found in extract_lines(model, _file(source).lines()))
    for entry in _readable(intake.read(inputs), problems):
        paragraphs = entry.article.paragraphs
        if language := foreign_language(entry.article.text):
            problems.append(f"{entry.place}: {not_english(language)}")
        elif graph:
            skeletons = [claim.skeleton for claim in extract_paragraphs(model, paragraphs)]
            print(to_json(knowledge_base(paragraphs, skeletons)).decode())
        else:
            show(
                Tuple.of(claim, paragraphs[claim.paragraph])
                for claim in extract_paragraphs(model, paragraphs)
            )
    fail_if_any(problems)


def propose(
    context: typer.Context,
    sources: Sources,
    about: Annotated[
        str | None, typer.Option(help="The actor. Without it, the name that opens the text.")
    ] = None,
    source: Annotated[str | None, typer.Option(help="What accepted facts will cite.")] = None,
    each_line: Annotated[
        bool, typer.Option("--each-line", help="Each line is a document of its own.")
    ] = False,
) -> None:
    """Read documents about political actors, and put what the graph lacks in the review queue."""
    from ..core.errors import ConflictError, InvalidInputError
    from ..ingest.growing import Document, propose_from
    from ..ingest.pipeline import annotator_for

    (intake, inputs), problems, proposed = _intake(context), [], 0
    if each_line:
        lines = (
            (file.path.name, *line)
            for file in map(_file, inputs)
            for line in enumerate(file.lines(), start=1)
        )
        texts = ((f"{name}, line {number}", text) for name, number, text in lines if text.strip())
    else:
        texts = (
            (entry.article.url or Path(entry.place).name, entry.article.text)
            for entry in _readable(intake.read(inputs), problems)
        )
    with workspace() as (graph, settings, progress):
        annotator = annotator_for(graph, settings, progress)
        for place, text in texts:
            try:
                found = propose_from(
                    graph, annotator, Document.parse({"text": text, "about": about, "source": source}), place
                )
            except (InvalidInputError, ConflictError) as error:
                problems.append(f"{place}: {error}")
                continue
            proposed += found.proposed
            for summary in found.found:
                say(summary)
    warn(f"{proposed} new to the queue. `politigraph review` lists them, each with its sentence.")
    fail_if_any(problems)


def _predict(graph: Graph, settings: Settings, ids: list[str], progress: Progress) -> None:
    from ..core.errors import ConflictError, UnavailableError
    from ..core.memory import allow_torch
    from ..models.panel import Panel
    from ..models.predicting import predict

    allow_torch()
    try:
        predict(graph, Panel(graph, settings), ids, progress)
    except (ConflictError, UnavailableError) as error:
        warn(f"The articles are stored, but not judged. {error} Then run `politigraph predict`.")


def _intake(context: typer.Context) -> tuple[Intake, list[str | InputFile]]:
    from ..core.errors import InvalidInputError
    from ..core.settings import load_settings
    from ..ingest.articles.intake import Intake, IntakeOptions
    from ..ingest.articles.plain import is_url
    from ..ingest.inputs import InputFile
    from ..ingest.web import Web

    sources = context.params["sources"]
    if missing := [
        source for source in sources if source != "-" and not is_url(source) and not Path(source).exists()
    ]:
        raise InvalidInputError(f"{missing[0]} does not exist. Check the path.")
    options = IntakeOptions.parse(
        {name: value for name, value in given(context).items() if name in IntakeOptions.model_fields}
    )
    inputs = [
        InputFile.of_stream("standard input", sys.stdin.buffer) if source == "-" else source
        for source in sources
    ]
    return Intake(Web.of(load_settings()), options, is_local_user=True), inputs


def _file(source: str | InputFile) -> InputFile:
    from ..ingest.inputs import InputFile

    return InputFile.read(Path(source)) if isinstance(source, str) else source


def _readable(items: Iterable[Item], problems: list[str]) -> Iterator[Entry]:
    from ..kg.articles import Entry

    for item in items:
        if isinstance(item, Entry):
            yield item
        else:
            problems.append(f"{item.place}: {item.reason}")
