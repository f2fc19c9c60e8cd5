"""The member that looks up what an article's authors have been labelled before."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import torch

from ..perspective.inputs import Inputs
from ..perspective.member import FittedAtOnce, Lesson, State


@dataclass(frozen=True)
class Bylines(FittedAtOnce):
    names: list[str]
    # [names, labels]
    counts: np.ndarray

    @classmethod
    def fit(cls, lesson: Lesson, rows: np.ndarray) -> Self:
        counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(lesson.labels), np.float32))
        for row in rows:
            for name in lesson.inputs.readings[row].creators:
                counts[name][lesson.truth[row]] += 1
        return cls(list(counts), np.array(list(counts.values()), np.float32).reshape(-1, len(lesson.labels)))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}

    def scores(self, inputs: Inputs, rows: np.ndarray) -> np.ndarray:
        """Each label's share, as the mean over the known authors and for the surest of them.

        Zeros for strangers.
        """
        shares = self.counts / (self.counts.sum(1, keepdims=True) + 0.5)
        scores = np.zeros((len(rows), 2, shares.shape[1]), np.float32)
        for place, row in enumerate(rows):
            if known := [self._rows[name] for name in inputs.readings[row].creators if name in self._rows]:
                scores[place] = shares[known].mean(0), shares[known].max(0) ** 2
        return scores

    def state(self) -> State:
        return {"names": self.names, "counts": self.counts}

    @classmethod
    def restore(cls, state: State, options: Any, device: torch.device) -> Self:
        return cls(**state)
