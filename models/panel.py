"""The active runs that read articles, loaded when first needed, and what they decline to judge."""

from collections.abc import Sequence
from threading import Lock
from typing import TYPE_CHECKING

from ..core.progress import Progress, silent
from ..core.settings import Settings
from ..ingest.articles.language import not_english
from ..kg.graph import Graph
from ..kg.news.predictions import Verdict
from ..kg.subgraphs import Subgraph
from .options import READERS
from .runs import Run, Runs
from .text.excerpt import count_different_words
from .text.politics import is_political
from .verdicts import Evidence

if TYPE_CHECKING:
    from .perspective.judge import Judge

MIN_WORDS = 20


class Panel:
    def __init__(self, graph: Graph, settings: Settings) -> None:
        self._graph, self._settings, self.runs = graph, settings, Runs(settings)
        self._judges: dict[str, Judge] = {}
        self._encoders, self._loading = None, Lock()

    def verdicts(
        self,
        run: Run,
        subgraphs: Sequence[Subgraph],
        languages: Sequence[str | None],
        progress: Progress = silent,
        **manner: bool,
    ) -> list[tuple[Verdict, Evidence]]:
        """`languages` has each one's if it is not English. `manner` is passed to `Judge.judge`."""
        reasons = [_reason_to_decline(run, *pair) for pair in zip(subgraphs, languages, strict=True)]
        wanted = [subgraph for subgraph, reason in zip(subgraphs, reasons, strict=True) if not reason]
        judged = iter(self.judge(run, progress).judge(self._graph, wanted, **manner) if wanted else ())
        return [
            (Verdict(label=None, probabilities={}, confident=False, run=run.id, reason=reason), Evidence())
            if reason
            else next(judged)
            for reason in reasons
        ]

    def judge(self, run: Run, progress: Progress = silent) -> Judge:
        with self._loading:
            if run.id not in self._judges:
                progress("Loading the model", 0, 1)
                from .device import choose_device
                from .perspective.judge import Judge
                from .text.encoder import Encoders

                self._encoders = self._encoders or Encoders(choose_device(self._settings.device), progress)
                new = Judge(run, self._settings, self._encoders)
                in_use = {active.id for active in self.runs.active(*READERS)}
                self._judges = {id: judge for id, judge in self._judges.items() if id in in_use} | {
                    run.id: new
                }
                progress("Loading the model", 1, 1)
            return self._judges[run.id]


def _reason_to_decline(run: Run, subgraph: Subgraph, language: str | None) -> str | None:
    if language:
        return f"It was not judged: {not_english(language)}."
    # A headline has a category, and any subject has one.
    if run.model == "category":
        return None
    if count_different_words(paragraph.text for paragraph in subgraph.paragraphs) < MIN_WORDS:
        return f"The text has fewer than {MIN_WORDS} different words, too few to judge."
    if run.details["political"] and not is_political(subgraph):
        return "It does not seem to be about politics: it has too few political terms or entities."
    if run.model == "creators" and not subgraph.creators:
        return "It has no author."
    return None
