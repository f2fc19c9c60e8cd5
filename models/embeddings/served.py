"""Using the active embeddings: similar entities, and facts that may be missing or wrong.

It needs no torch.
"""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file

from ...core.progress import Progress, silent
from ...kg.entities import resolve
from ...kg.graph import Graph
from ...kg.hunches import Guess, Suggestions, propose_hunches, still_missing
from ...kg.vectors import Similar, Top, nearest, store_vectors, stored_run
from ..runs import STARTER_ID, VOCABULARY, WEIGHTS, Run, Runs

SLOT = "embeddings/embeddings"
HUNCHES = "hunches.safetensors"
UNTRAINED = "No embeddings are active. Train them with `politigraph train embeddings` or POST /train."
# What a run adds to the review queue at most, of each kind, and how sure it must be.
MOST_PROPOSED, LEAST_CHANCE, LEAST_DOUBT = 20, 0.25, 0.25
MOST_TRIED = 2000


def run_in_use(runs: Runs) -> Run:
    """Until embeddings are trained, the starter model's own stand in."""
    return runs.active_in(SLOT) or runs.get(STARTER_ID)


def read_vectors(runs: Runs, run: Run) -> tuple[list[str], np.ndarray]:
    """Those of a run of embeddings, or those that a classifier pins."""
    folder, is_pinned = runs.folder_of(run.id), run.model != "embeddings"
    names = json.loads((folder / VOCABULARY).read_text())
    with safe_open(folder / WEIGHTS, "numpy") as file:
        vectors = file.get_tensor("entities/vectors" if is_pinned else "entities")
    return names["parts"]["entities"]["ids"] if is_pinned else names["entities"], vectors


def publish(graph: Graph, runs: Runs, run: Run, progress: Progress = silent) -> None:
    """Write its vectors to Neo4j and its hunches to the review queue, unless that is done."""
    if stored_run(graph) == run.id:
        return
    progress("Writing the vectors to Neo4j", 0, 1)
    if run.model == "embeddings":
        folder = runs.folder_of(run.id)
        missing = list(takewhile(lambda guess: guess.weight >= LEAST_CHANCE, guesses(folder, "missing")))
        suspects = [guess for guess in guesses(folder, "suspects") if guess.weight >= LEAST_DOUBT]
        propose_hunches(graph, missing[:MOST_TRIED], suspects, MOST_PROPOSED, f"the embeddings {run.id}")
    store_vectors(graph, run.id, *read_vectors(runs, run))
    progress("Writing the vectors to Neo4j", 1, 1)


def similar(graph: Graph, runs: Runs, name: str, query: Top) -> Similar:
    entity, run = resolve(graph, name), run_in_use(runs)
    publish(graph, runs, run)
    return nearest(graph, entity, run.id, query.limit)


def suggestions(graph: Graph, runs: Runs, name: str, query: Top) -> Suggestions:
    entity, run = resolve(graph, name), runs.active_in(SLOT)
    if not run:
        return Suggestions(entity=entity, run=None, suggestions=[], note=UNTRAINED)
    found = list(guesses(runs.folder_of(run.id), "missing", entity.id))
    return Suggestions(entity=entity, run=run.id, suggestions=still_missing(graph, found, query.limit))


def guesses(folder: Path, name: str, about: str | None = None) -> Iterator[Guess]:
    """A run's `missing` facts or its `suspects`, the weightiest first."""
    entities, relations, hunches = _read_hunches(folder)
    triples, rows = hunches[name], slice(None)
    if about:
        rows = np.flatnonzero(np.isin(triples[:, ::2], np.flatnonzero(entities == about)).any(1))[:MOST_TRIED]
    for (head, relation, tail), weight in zip(
        triples[rows], hunches[f"{name}_weights"][rows].tolist(), strict=True
    ):
        yield Guess(entities.item(head), relations[relation], entities.item(tail), round(weight, 4))


@lru_cache(1)
def _read_hunches(folder: Path) -> tuple[np.ndarray, list[str], dict[str, np.ndarray]]:
    names = json.loads((folder / VOCABULARY).read_text())
    return np.array(names["entities"], object), names["relations"], load_file(folder / HUNCHES)
