"""Giving stored articles their predictions and topics, and finding which of them are copies of one story."""

from collections.abc import Sequence

import numpy as np

from ..core.progress import Progress, silent
from ..ingest.articles.language import foreign_language
from ..kg.graph import Graph
from ..kg.news.predictions import (
    Predicted,
    read_sketches,
    store_predictions,
    store_stories,
    without_prediction,
)
from ..kg.subgraphs import read_subgraphs
from .panel import Panel
from .runs import Run, Runs

ARTICLES_PER_BATCH = 128
# As bytes, a sketch comes back from Neo4j many times as fast as a list.
SKETCH = "<u4"


def predictors(runs: Runs) -> dict[str, Run]:
    """By the task that their predictions are stored under."""
    return {run.serves: run for model in ("perspective", "category") for run in runs.active(model)}


def unread(graph: Graph, runs: Runs, *, or_read: bool = False) -> list[str]:
    """The ids of the articles that some active run has not judged, newest first."""
    return without_prediction(graph, [run.id for run in predictors(runs).values()], or_with=or_read)


def predict(graph: Graph, panel: Panel, ids: Sequence[str], progress: Progress = silent) -> None:
    """Each batch is stored as it is done, so a pass that is stopped loses little."""
    from .text.cleaning import cleaned, normalized
    from .text.copies import sketch_of, stories_of
    from .text.topics import starter_topics

    runs = predictors(panel.runs)
    for start in range(0, len(ids), ARTICLES_PER_BATCH):
        progress("Judging articles", start, len(ids))
        batch = ids[start : start + ARTICLES_PER_BATCH]
        subgraphs = list(read_subgraphs(graph, batch, with_tuples="category" in runs).values())
        texts = [[paragraph.text for paragraph in subgraph.paragraphs] for subgraph in subgraphs]
        languages = [foreign_language("\n".join(text)) for text in texts]
        columns = {
            task: panel.verdicts(run, subgraphs, languages, progress, are_stored=True)
            for task, run in runs.items()
        }
        topics = starter_topics().predict(subgraphs) if subgraphs else []
        found = [
            Predicted(
                subgraph.id,
                {task: column[row][0] for task, column in columns.items()},
                None if languages[row] else topics[row],
                sketch_of(cleaned(text) or text for text in map(normalized, texts[row]))
                .astype(SKETCH)
                .tobytes(),
            )
            for row, subgraph in enumerate(subgraphs)
        ]
        store_predictions(graph, found)
    if ids and (rows := read_sketches(graph)):
        firsts = stories_of([np.frombuffer(sketch, SKETCH) for _, sketch, _ in rows])
        stories = ((id, rows[first][0], old) for (id, _, old), first in zip(rows, firsts, strict=True))
        store_stories(graph, {id: story for id, story, old in stories if story != old})
    progress("Judging articles", len(ids), len(ids))
