"""Commands that read articles."""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import Json
from .output import fail_if_any, say
from .workspace import workspace

if TYPE_CHECKING:
    from ..ingest.articles.reading import Reading
    from ..models.analysis import Analysis

Paths = Annotated[
    list[Path],
    typer.Argument(help="JSON Lines, text, a folder of them, SemEval, AllSides, or - for standard input."),
]


def ingest(
    paths: Paths,
    corpus: Annotated[
        str | None, typer.Option(help="A name to train or evaluate on these articles by.")
    ] = None,
    task: Annotated[str | None, typer.Option(help="What their labels are for, if not perspective.")] = None,
    per_publisher: Annotated[
        int | None, typer.Option(min=1, help="Keep at most this many from each.")
    ] = None,
) -> None:
    """Store articles, their paragraphs and their mentions. None is stored twice."""
    from ..ingest.pipeline import Destination, ingest
    from ..ingest.sample import spread_over_publishers

    destination = Destination.parse({"corpus": corpus, "task": task})
    reading = _read(paths)
    entries = spread_over_publishers(reading.entries, per_publisher) if per_publisher else reading.entries
    if destination.task:
        entries = [replace(entry, task=destination.task) for entry in entries]
    with workspace() as (graph, _, progress):
        result = ingest(graph, entries, destination.corpus, progress)
    problems = reading.problems + result.problems
    say(f"{result.added} added, {result.already_stored} already stored, {len(problems)} refused.")
    fail_if_any(problems)


def analyze(paths: Paths, as_json: Json = False) -> None:
    """Say how articles lean and whom they mention. Nothing is stored."""
    from ..models.analysis import Analyzer

    reading = _read(paths)
    articles = [entry.article for entry in reading.entries]
    with workspace() as (graph, settings, progress):
        for entry, analysis in zip(
            reading.entries, Analyzer(graph, settings).analyze(articles, progress), strict=True
        ):
            if as_json:
                print(analysis.model_dump_json(), flush=True)
            else:
                _describe(entry.article.title or entry.place, analysis)
    fail_if_any(reading.problems)


def _read(paths: list[Path]) -> "Reading":
    from ..core.progress import terminal_progress
    from ..ingest.articles.paths import read_all

    with terminal_progress() as progress:
        reading = read_all(paths, sys.stdin.buffer, progress)
    if not reading.entries:
        fail_if_any(reading.problems)
    return reading


def _describe(heading: str, analysis: "Analysis") -> None:
    say(heading)
    for task, verdict in {"perspective": analysis.perspective, **analysis.other_tasks}.items():
        chances = ", ".join(f"{label} {chance:.0%}" for label, chance in verdict.probabilities.items())
        if verdict.label is None:
            say(f"  {task}: none. {verdict.reason}")
        else:
            say(f"  {task}: {verdict.label}, {'' if verdict.confident else 'not '}confident ({chances})")
    names = Counter(mention.entity.name for mention in analysis.mentions)
    say(f"  mentions: {', '.join(f'{name} ({count})' for name, count in names.most_common()) or 'none'}")
