"""The members that count words: some learn what publishers agree on, and one learns their styles."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import torch
from scipy import sparse

from ..text.ngrams import joined, runs_of, tokens_of, words_of
from ..text.ridge import Linear
from .inputs import Inputs
from .member import FittedAtOnce, Lesson, State
from .reading import Reading
from .stances import party_words, roles

PENALTIES = (1, 8)
MOST_STYLES, LEAST_ARTICLES_FOR_A_STYLE = 36, 30
STYLE_FEATURES, STYLE_SCALE = 110_000, 2


def plain_words(reading: Reading) -> np.ndarray:
    return joined(runs_of(joined([words_of(part.plain) for part in reading.parts if part.plain]), 2))


def styled_tokens(reading: Reading) -> np.ndarray:
    return joined(runs_of(joined([tokens_of(part.text) for part in reading.parts if part.text]), 3))


@dataclass(frozen=True)
class Consensus(FittedAtOnce):
    """Ridge regression in which a publisher's articles count as few, and its own features count less.

    Its views cross two penalties with three ways to trust a feature: equally; less where a few publishers
    account for it; and by how well it parts the labels when publishers are the units of the test.
    """

    features: ClassVar[Callable[[Reading], np.ndarray]]
    most_features: ClassVar[int]

    linear: Linear

    @classmethod
    def fit(cls, lesson: Lesson, rows: np.ndarray) -> Self:
        linear, features = Linear.untrained(lesson.inputs.counts(cls.features), rows, cls.most_features)
        targets, weights = lesson.targets(rows), lesson.weights(rows, by_publisher=True)
        trust = _trust(features, lesson.truth[rows], lesson.sources[rows], weights)
        scales = np.concatenate([trust / np.sqrt(penalty) for penalty in PENALTIES], axis=1)
        views, labels = scales.shape[1], targets.shape[1]
        return cls(linear.fitted(features, np.tile(targets, views), weights, scales.repeat(labels, axis=1)))

    def scores(self, inputs: Inputs, rows: np.ndarray) -> np.ndarray:
        outputs = self.linear.outputs(inputs.counts(type(self).features), rows)
        return outputs.reshape(len(rows), 3 * len(PENALTIES), -1)

    def state(self) -> State:
        return vars(self.linear)

    @classmethod
    def restore(cls, state: State, options: Any, device: torch.device) -> Self:
        return cls(Linear.restore(state))


class Words(Consensus):
    features, most_features = plain_words, 80_000


class Actors(Consensus):
    features, most_features = roles, 10_000


class Portrayal(Consensus):
    features, most_features = party_words, 30_000


@dataclass(frozen=True)
class Style(FittedAtOnce):
    """It scores the largest publishers one by one, and the rest by label.

    One view adds up each label's scores. The other takes its best known publisher's, which also tells
    whether the article is in a style that the run knows.
    """

    linear: Linear
    # Of each output. The last stand for the rest.
    labels: np.ndarray

    @classmethod
    def fit(cls, lesson: Lesson, rows: np.ndarray) -> Self:
        count, truth = len(lesson.labels), lesson.truth[rows]
        pairs, pair, sizes = np.unique(
            lesson.sources[rows] * count + truth, return_inverse=True, return_counts=True
        )
        largest = np.argsort(-sizes, kind="stable")[:MOST_STYLES]
        largest = largest[sizes[largest] >= LEAST_ARTICLES_FOR_A_STYLE]
        outputs = len(largest) + pairs % count
        outputs[largest] = np.arange(len(largest))
        labels = np.concatenate([pairs[largest] % count, np.arange(count)])
        linear, features = Linear.untrained(lesson.inputs.counts(styled_tokens), rows, STYLE_FEATURES)
        targets = np.eye(len(labels), dtype=np.float32)[outputs[pair]]
        return cls(linear.fitted(features, targets, np.ones(len(rows)), STYLE_SCALE), labels)

    def scores(self, inputs: Inputs, rows: np.ndarray) -> np.ndarray:
        outputs, count = self.linear.outputs(inputs.counts(styled_tokens), rows), self.labels[-1] + 1
        by_label = outputs[:, :, None] * np.eye(count, dtype=np.float32)[self.labels]
        return np.stack([by_label.sum(1), by_label[:, :-count].max(1, initial=0)], axis=1)

    @staticmethod
    def familiarity(scores: np.ndarray) -> np.ndarray:
        return scores[:, 1].max(1)

    def state(self) -> State:
        return vars(self.linear) | {"labels": self.labels}

    @classmethod
    def restore(cls, state: State, options: Any, device: torch.device) -> Self:
        return cls(Linear.restore(state), state["labels"])


def _trust(
    features: sparse.csr_array, truth: np.ndarray, sources: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """[features, 3]. It compares the variance of each label's mean between publishers with that between
    articles.
    """
    means, between_publishers, between_articles = [], 1e-12, 1e-12
    for label in np.unique(truth):
        rows = np.flatnonzero(truth == label)
        shares, own = (weights[rows] / weights[rows].sum()).astype(np.float32), features[rows]
        publisher = np.unique(sources[rows], return_inverse=True)[1]
        totals = sparse.csr_array((shares, (publisher, np.arange(len(rows))))) @ own
        sizes, mean = np.bincount(publisher, shares), shares @ own
        between_publishers += totals.power(2).sum(0) - 2 * mean * (sizes @ totals) + mean**2 * (sizes @ sizes)
        between_articles += (
            shares**2 @ own.power(2) - 2 * mean * (shares**2 @ own) + mean**2 * (shares @ shares)
        )
        means.append(mean)
    error = np.maximum(between_publishers, between_articles).clip(1e-12)
    spread = np.sqrt(np.clip(between_articles / error, 0, 1))
    parting = np.sqrt(np.var(means, axis=0) * len(means) / error)
    return np.stack([np.ones_like(spread), spread, parting], axis=1).clip(0, 5).astype(np.float32)
