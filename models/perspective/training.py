"""Training any model that reads articles into a run, and scoring it on articles that it never saw."""

from collections import Counter
from contextlib import suppress
from dataclasses import astuple, fields
from pathlib import Path

import numpy as np

from ...core.errors import ConflictError, UnavailableError
from ...core.progress import Progress
from ...core.records import digest
from ...core.settings import Settings
from ...kg.subgraphs import Subgraph
from ..evaluation.scores import score
from ..evaluation.splits import TOO_FEW
from ..examples import Examples
from ..options import ReaderOptions
from ..runs import Run, Runs, Trial
from ..text.cleaning import normalized
from ..text.encoder import Encoders
from ..text.politics import is_political
from ..trials import trial
from .ensemble import Ensemble
from .judge import Judge
from .lessons import Prepared, prepare

HELD_OUT_ONE_IN = 10
# A smaller corpus needs every article, and a tenth of it would prove nothing.
LEAST_TO_HOLD_OUT = 200
MOST_IN_A_TRIAL = 500
# A model declines texts that are not about politics only if this share of its own were.
POLITICAL_SHARE, POLITICAL_SAMPLE = 0.8, 1000


def mark_of(subgraph: Subgraph) -> int:
    return int(digest([normalized(paragraph.text) for paragraph in subgraph.paragraphs])[:8], 16)


def train_reader(examples: Examples, settings: Settings, options: ReaderOptions, progress: Progress) -> Run:
    prepared = prepare(examples, settings, options, progress)
    lesson, articles = prepared.lesson, examples.articles
    marks = np.array([mark_of(subgraph) for subgraph in examples.subgraphs[: len(articles)]], np.uint32)
    rows, held_out = _divide(prepared, marks)
    inner = prepared.splitter.inner(rows, lesson.options.inner_folds)
    ensemble, validation = Ensemble.fit(lesson, rows, inner, progress)
    sample = [examples.subgraphs[row] for row in rows[:: max(1, len(rows) // POLITICAL_SAMPLE)]]
    run = Run.new(
        model=options.model,
        task=articles[0].task,
        options=lesson.options.kept,
        metrics={},
        details={
            "labels": dict(sorted(Counter(articles[row].label for row in rows).items())),
            "held_out": len(held_out),
            "publishers": len({articles[row].publisher for row in rows} - {None}),
            "political": bool(np.mean([is_political(one) for one in sample]) >= POLITICAL_SHARE),
            "embeddings": prepared.embeddings_run,
            "encoder_fingerprint": prepared.encoder and prepared.encoder.fingerprint,
            "device": lesson.device.type,
        },
        curves={f"{name}_validation_loss": curve for name, curve in validation.curves.items()}
        if validation
        else {},
        data_hash=digest(examples.triples, marks.tolist(), list(map(astuple, articles))),
        change=examples.change,
        note=None if validation else f"Validation was skipped: {TOO_FEW}. The model is never confident.",
    )
    if len(held_out):
        progress("Scoring the held-out articles", 0, 1)
        predicted = ensemble.judge(lesson.inputs, held_out).probabilities.argmax(1)
        is_right = dict(zip(held_out.tolist(), predicted == lesson.truth[held_out], strict=True))
        run = run.model_copy(
            update={
                "metrics": score(lesson.truth[held_out], predicted).model_dump(exclude={"articles"}),
                "trial": None
                if options.force
                else _against_active(run, examples, marks, is_right, settings, prepared.encoders),
            }
        )

    def write(folder: Path) -> None:
        others = {"trained_on": {"marks": np.unique(marks[rows])}}
        if entities := lesson.inputs.entities:
            others["entities"] = {field.name: getattr(entities, field.name) for field in fields(entities)}
        ensemble.write(folder, others)

    return Runs(settings).add(run, write)


def _divide(prepared: Prepared, marks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By a hash of the text, so an article is held out of every run or of none.

    Analysts' labels always train.
    """
    articles, truth = prepared.lesson.articles, prepared.lesson.truth
    rows = np.flatnonzero([article.split != "test" or article.by_analyst for article in articles])
    is_held = np.array([not articles[row].by_analyst for row in rows.tolist()]) & (
        marks[rows] % HELD_OUT_ONE_IN == 0
    )
    kept, held_out = prepared.splitter.apart(rows[~is_held], rows[is_held])
    if len(rows) < LEAST_TO_HOLD_OUT or len(set(truth[kept])) < 2:
        return rows, rows[:0]
    return kept, held_out


def _against_active(
    run: Run,
    examples: Examples,
    marks: np.ndarray,
    is_right: dict[int, bool],
    settings: Settings,
    encoders: Encoders,
) -> Trial | None:
    """An active run that can no longer be loaded is no rival."""
    active = Runs(settings).active_in(run.slot)
    if (
        not active
        or active.task != run.task
        or active.details["labels"].keys() != run.details["labels"].keys()
    ):
        return None
    with suppress(ConflictError, UnavailableError):
        judge = Judge(active, settings, encoders)
        held_out = np.array(list(is_right))
        rows = held_out[~np.isin(marks[held_out], judge.trained_on)][:MOST_IN_A_TRIAL].tolist()
        if rows:
            subgraphs = [examples.subgraphs[row] for row in rows]
            judged = judge.judged(subgraphs, examples.around, profiles=examples.profiles)
            said = np.array(judge.ensemble.labels)[judged.probabilities.argmax(1)]
            was_right = said == [examples.articles[row].label for row in rows]
            return trial(active, "accuracy", np.array([is_right[row] for row in rows]), was_right)
    return None
