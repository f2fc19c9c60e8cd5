"""The embeddings in two dimensions."""

from typing import NamedTuple

import numpy as np

from ...kg.graph import Runner
from ..runs import Run, Runs
from .served import read_vectors

MOST_PLACED, FEWEST = 2000, 3


class Place(NamedTuple):
    id: str
    name: str
    party: str | None
    # From 0 to 1.
    x: float
    y: float


def atlas(graph: Runner, runs: Runs, run: Run) -> list[Place]:
    """People, or without any all entities, on their first two principal components. Many are sampled."""
    ids, vectors = read_vectors(runs, run)
    rows = {ids[row]: row for row in np.random.default_rng(0).permutation(len(ids))[:MOST_PLACED].tolist()}
    found = graph.run("entities/parties", ids=list(rows))
    if len(found := [row for row in found if row[3]] or found) < FEWEST:
        return []
    points = vectors[[rows[row[0]] for row in found]].astype(np.float32)
    points /= np.linalg.norm(points, axis=1, keepdims=True).clip(min=1e-9)
    points -= points.mean(0)
    flat = points @ np.linalg.eigh(points.T @ points)[1][:, :-3:-1]
    flat = (flat - flat.min(0)) / np.ptp(flat, axis=0).clip(min=1e-9)
    return [Place(row[0], row[1], row[2], x, y) for row, (x, y) in zip(found, flat.tolist(), strict=True)]
