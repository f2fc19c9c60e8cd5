"""The member that reads the encoder's vectors with no graph."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
from scipy import sparse

from .inputs import Inputs
from .member import FittedAtOnce, Lesson, State

# Each view's penalty on the weights, and its extra penalty on missing a whole publisher's mean.
VIEWS = ((1, 0), (8, 0), (1, 8), (8, 8))


def _features(inputs: Inputs, rows: np.ndarray) -> np.ndarray:
    vectors = inputs.vectors
    return (3 * vectors.contents[rows].astype(np.float32) + vectors.headings[rows]) / 4


@dataclass(frozen=True)
class MeanVector(FittedAtOnce):
    """Ridge regression on the mean of the title's and the paragraphs' vectors."""

    # [views, width, labels] and [views, labels]
    weights: np.ndarray
    bias: np.ndarray

    @classmethod
    def fit(cls, lesson: Lesson, rows: np.ndarray) -> Self:
        features, targets = _features(lesson.inputs, rows), lesson.targets(rows)
        weights = lesson.weights(rows, by_publisher=True).astype(np.float32)
        mean, prior = (np.average(values, 0, weights) for values in (features, targets))
        scale = features.std(0).clip(1e-4) * features.shape[1] ** 0.5
        features = (features - mean) / scale
        weighted = features * weights[:, None]
        overall, moments = weighted.T @ features, weighted.T @ (targets - prior)

        # How publishers of one label differ is house style, so the directions in which they do are damped.
        label_means = targets.T @ weighted / (weights @ targets).clip(1e-9)[:, None]
        publishers = sparse.csr_array((weights, (lesson.sources[rows], np.arange(len(rows)))))
        sizes = publishers.sum(1)
        offsets = (publishers @ (features - targets @ label_means))[sizes > 0] / np.sqrt(
            sizes[sizes > 0, None]
        )
        styles, identity = offsets.T @ offsets, np.eye(len(scale))
        solved = np.stack(
            [
                np.linalg.solve(overall + penalty * identity + extra * styles, moments)
                for penalty, extra in VIEWS
            ]
        )
        solved = (solved / scale[:, None]).astype(np.float32)
        return cls(solved, prior - mean @ solved)

    def scores(self, inputs: Inputs, rows: np.ndarray) -> np.ndarray:
        return (_features(inputs, rows) @ self.weights).transpose(1, 0, 2) + self.bias

    def state(self) -> State:
        return vars(self)

    @classmethod
    def restore(cls, state: State, options: Any, device: torch.device) -> Self:
        return cls(**state)
