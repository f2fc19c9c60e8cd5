"""The main job: an article's perspective, mentions and tuples. Nothing is stored."""

from collections.abc import Iterable, Iterator
from itertools import islice
from threading import Lock
from typing import TYPE_CHECKING

from pydantic import Field

from ..core.progress import UNKNOWN, Progress, silent
from ..core.records import Record
from ..core.settings import Settings
from ..ingest.annotator import Annotator
from ..ingest.articles.language import foreign_language, not_english
from ..ingest.linking.linker import LiveLexicon
from ..ingest.parser_model import parser_model
from ..kg.articles import DEFAULT_TASK, Article, Mention
from ..kg.graph import Graph
from ..kg.news.claims import Tuple
from ..kg.subgraphs import Subgraph
from .excerpt import count_different_words
from .options import CONFIDENT_PROBABILITY
from .runs import Run, Runs

if TYPE_CHECKING:
    from .judge import Judge

MIN_WORDS = 20
ARTICLES_PER_BATCH = 16


class Verdict(Record):
    label: str | None = Field(description="Null where the model declines to judge.")
    probabilities: dict[str, float]
    confident: bool
    run: str
    reason: str | None = Field(default=None, description="Why there is no label, or no confidence in it.")


class Analysis(Record):
    id: str
    perspective: Verdict
    other_tasks: dict[str, Verdict] = Field(description="From the active runs of other tasks, by task.")
    mentions: list[Mention]
    tuples: list[Tuple]


class Analyzer:
    """Follows the graph's names and the active runs as they change."""

    def __init__(self, graph: Graph, settings: Settings) -> None:
        self._settings, self._runs, self._lexicon = settings, Runs(settings), LiveLexicon(graph)
        self._judges: dict[str, Judge] = {}
        self._loading = Lock()

    def annotator(self, progress: Progress = silent) -> Annotator:
        return Annotator(parser_model(self._settings, progress), self._lexicon.current())

    def analyze(self, articles: Iterable[Article], progress: Progress = silent) -> Iterator[Analysis]:
        annotator, runs = self.annotator(progress), self._runs.active("perspective")
        articles, done = iter(articles), 0
        while batch := list(islice(articles, ARTICLES_PER_BATCH)):
            findings = annotator.annotate(batch)
            subgraphs = [
                Subgraph.of(article, found.mentions) for article, found in zip(batch, findings, strict=True)
            ]
            languages = [foreign_language(article.text) for article in batch]
            reasons = list(map(_reason_to_decline, subgraphs, languages))
            by_task = {run.task: self._verdicts(run, subgraphs, reasons, progress) for run in runs}
            for row, (article, found) in enumerate(zip(batch, findings, strict=True)):
                verdicts = {task: column[row] for task, column in by_task.items()}
                yield Analysis(
                    id=article.key,
                    perspective=verdicts.pop(DEFAULT_TASK),
                    other_tasks=verdicts,
                    mentions=found.mentions,
                    tuples=[]
                    if languages[row]
                    else [Tuple.of(claim, article.paragraphs[claim.paragraph]) for claim in found.claims],
                )
            if (done := done + len(batch)) >= ARTICLES_PER_BATCH:
                progress("Analysing articles", done, UNKNOWN)

    def load(self, progress: Progress = silent) -> None:
        """Get the active runs ready, so that the first article does not wait for them."""
        self.annotator(progress).annotate([Article(text="It is ready.")])
        for run in self._runs.active("perspective"):
            self._judge(run, progress)

    def _verdicts(
        self, run: Run, subgraphs: list[Subgraph], reasons: list[str | None], progress: Progress
    ) -> list[Verdict]:
        judged = [row for row, reason in enumerate(reasons) if reason is None]
        chances = (
            self._judge(run, progress).probabilities([subgraphs[row] for row in judged]) if judged else []
        )
        verdicts = {
            row: _verdict(run, probabilities) for row, probabilities in zip(judged, chances, strict=True)
        }
        return [
            verdicts.get(row)
            or Verdict(label=None, probabilities={}, confident=False, run=run.id, reason=reason)
            for row, reason in enumerate(reasons)
        ]

    def _judge(self, run: Run, progress: Progress) -> "Judge":
        with self._loading:
            if run.id not in self._judges:
                progress("Loading the model", 0, 1)
                from .device import choose_device
                from .encoder import TextEncoder
                from .judge import Judge

                name = run.options["encoder"]
                loaded = (judge.encoder for judge in self._judges.values() if judge.encoder.name == name)
                encoder = next(loaded, None) or TextEncoder(
                    name, choose_device(self._settings.device), progress
                )
                in_use = {active.id for active in self._runs.active("perspective")}
                self._judges = {run_id: judge for run_id, judge in self._judges.items() if run_id in in_use}
                self._judges[run.id] = Judge(run, self._runs.folder_of(run.id), encoder)
                progress("Loading the model", 1, 1)
            return self._judges[run.id]


def _reason_to_decline(subgraph: Subgraph, language: str | None) -> str | None:
    if language:
        return f"It was not judged: {not_english(language)}."
    is_short = count_different_words(subgraph) < MIN_WORDS
    return f"The text has fewer than {MIN_WORDS} different words, too few to judge." if is_short else None


def _verdict(run: Run, probabilities: dict[str, float]) -> Verdict:
    label = max(probabilities, key=probabilities.__getitem__)
    reason = None
    if not run.details["can_be_confident"]:
        reason = "Validation did not show this model to be right often enough to be confident of any label."
    elif probabilities[label] < CONFIDENT_PROBABILITY:
        reason = f"No label reaches a probability of {CONFIDENT_PROBABILITY}."
    rounded = {name: round(value, 4) for name, value in probabilities.items()}
    return Verdict(label=label, probabilities=rounded, confident=reason is None, run=run.id, reason=reason)
