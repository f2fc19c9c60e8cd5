"""What every member of an ensemble can do, and how one is fitted without seeing what scores it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, Self

import numpy as np
import torch

from ...core.progress import Progress, prefixed
from ...kg.news.labels import Labelled
from ..evaluation.splits import Split
from ..evaluation.weighting import article_weights
from .calibration import softened_loss
from .inputs import Inputs

# Arrays go into the run's safetensors file, and anything else into its JSON.
State = dict[str, Any]


@dataclass(frozen=True)
class Lesson:
    """`articles` has the first rows of `inputs`; any others have no label."""

    inputs: Inputs
    articles: Sequence[Labelled]
    options: Any
    device: torch.device

    @cached_property
    def labels(self) -> list[str]:
        return sorted({article.label for article in self.articles})

    @cached_property
    def truth(self) -> np.ndarray:
        return np.searchsorted(self.labels, [article.label for article in self.articles])

    @cached_property
    def sources(self) -> np.ndarray:
        return np.unique([article.source for article in self.articles], return_inverse=True)[1]

    @cached_property
    def has_publishers(self) -> bool:
        return any(article.publisher for article in self.articles)

    def targets(self, rows: np.ndarray) -> np.ndarray:
        return np.eye(len(self.labels), dtype=np.float32)[self.truth[rows]]

    def weights(self, rows: np.ndarray, *, by_publisher: bool = False) -> np.ndarray:
        if not (self.options.balance and self.has_publishers):
            return np.ones(len(rows))
        return article_weights(self.sources[rows], self.truth[rows], by_publisher=by_publisher)


@dataclass
class Fitted:
    member: Member
    # For each split, the scores of its held-out rows.
    held_out: list[np.ndarray]
    # The validation loss by epoch, where there are epochs.
    curve: dict[int, float] = field(default_factory=dict)


class Member(ABC):
    @abstractmethod
    def scores(self, inputs: Inputs, rows: np.ndarray) -> np.ndarray:
        """[articles, views, labels]. A view is one setting of the member; the stack chooses among them."""

    @abstractmethod
    def state(self) -> State: ...

    @classmethod
    @abstractmethod
    def restore(cls, state: State, options: Any, device: torch.device) -> Self: ...

    @classmethod
    @abstractmethod
    def cross_fit(
        cls, lesson: Lesson, rows: np.ndarray, splits: Sequence[Split], progress: Progress
    ) -> Fitted:
        """Fit to all of `rows`, and score each split's held-out rows with a fit that lacks them."""


class FittedAtOnce(Member):
    @classmethod
    @abstractmethod
    def fit(cls, lesson: Lesson, rows: np.ndarray) -> Self: ...

    @classmethod
    def cross_fit(
        cls, lesson: Lesson, rows: np.ndarray, splits: Sequence[Split], progress: Progress
    ) -> Fitted:
        held_out = []
        for done, (train, test) in enumerate(splits):
            progress("fitting", done, len(splits) + 1)
            held_out.append(cls.fit(lesson, train).scores(lesson.inputs, test))
        progress("fitting", len(splits), len(splits) + 1)
        return Fitted(cls.fit(lesson, rows), held_out)


class FittedByEpochs(Member):
    EPOCHS_PER_CHECK: ClassVar[int] = 1
    # In checks.
    PATIENCE: ClassVar[int] = 3
    UNCHECKED: ClassVar[int] = 20

    @classmethod
    @abstractmethod
    def epochs(cls, lesson: Lesson, rows: np.ndarray, progress: Progress) -> Iterator[Self]:
        """The member after each epoch, for as long as the caller asks."""

    @classmethod
    def cross_fit(
        cls, lesson: Lesson, rows: np.ndarray, splits: Sequence[Split], progress: Progress
    ) -> Fitted:
        """The splits train side by side, so that all their held-out rows together pick the number of
        epochs.
        """
        most, step = lesson.options.epochs, min(cls.EPOCHS_PER_CHECK, lesson.options.epochs)
        best, held_out, curve = min(most, cls.UNCHECKED * step), [], {}
        trainings = [
            islice(cls.epochs(lesson, train, prefixed(progress, "validating")), step - 1, most, step)
            for train, _ in splits
        ]
        for check, members in enumerate(zip(*trainings, strict=True), start=1):
            scores = [
                member.scores(lesson.inputs, test) for member, (_, test) in zip(members, splits, strict=True)
            ]
            tested = np.concatenate([test for _, test in splits])
            loss = softened_loss(np.concatenate(scores)[:, 0], lesson.truth[tested], lesson.weights(tested))
            if loss < min(curve.values(), default=np.inf):
                best, held_out = check * step, scores
            curve[check * step] = loss
            if check * step - best >= cls.PATIENCE * step:
                break
        del trainings
        return Fitted(next(islice(cls.epochs(lesson, rows, progress), best - 1, None)), held_out, curve)
