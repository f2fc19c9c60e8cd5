"""Accuracy, macro-F1 and calibration."""

import numpy as np
from pydantic import Field

from ...core.records import Record

BINS, RESAMPLES = 10, 1000


class Score(Record):
    articles: int
    accuracy: float
    macro_f1: float


class ScoreWithIntervals(Score):
    """95% intervals, from resampling publishers where the folds share none, and otherwise articles."""

    accuracy_interval: tuple[float, float]
    macro_f1_interval: tuple[float, float]


class Bin(Record):
    articles: int
    probability: float
    accuracy: float


class Reliability(Record):
    articles: int
    accuracy: float
    expected_calibration_error: float = Field(description="Over ten equal bins of the label's probability.")
    bins: list[Bin]
    confident: int
    confident_and_right: int
    opposite: int | None = Field(description="Left taken for right or the reverse, if those are labels.")
    confident_and_opposite: int | None


def confusion(truth: np.ndarray, predicted: np.ndarray, labels: int) -> np.ndarray:
    """A row for each true label."""
    return np.bincount(truth * labels + predicted, minlength=labels**2).reshape(labels, labels)


def score(truth: np.ndarray, predicted: np.ndarray) -> Score:
    accuracy, macro_f1 = _figures(confusion(truth, predicted, max(truth.max(), predicted.max()) + 1))
    return Score(articles=len(truth), accuracy=round(float(accuracy), 4), macro_f1=round(float(macro_f1), 4))


def score_with_intervals(
    truth: np.ndarray, predicted: np.ndarray, units: np.ndarray | None
) -> ScoreWithIntervals:
    labels, chance = max(truth.max(), predicted.max()) + 1, np.random.default_rng(0)
    if units is None:
        shares = confusion(truth, predicted, labels).ravel() / len(truth)
        resampled = chance.multinomial(len(truth), shares, RESAMPLES)
    else:
        unit = np.unique(units, return_inverse=True)[1]
        tables = np.zeros((unit.max() + 1, labels**2))
        np.add.at(tables, (unit, truth * labels + predicted), 1)
        resampled = chance.multinomial(len(tables), np.full(len(tables), 1 / len(tables)), RESAMPLES) @ tables
    accuracy, macro_f1 = (
        (round(low, 4), round(high, 4))
        for low, high in np.quantile(
            _figures(resampled.reshape(-1, labels, labels)), [0.025, 0.975], 1
        ).T.tolist()
    )
    return ScoreWithIntervals(
        **score(truth, predicted).model_dump(), accuracy_interval=accuracy, macro_f1_interval=macro_f1
    )


def reliability(
    truth: np.ndarray, probabilities: np.ndarray, confident: np.ndarray, labels: list[str]
) -> Reliability:
    top, predicted = probabilities.max(1), probabilities.argmax(1)
    right, places = predicted == truth, np.minimum((top * BINS).astype(int), BINS - 1)
    bins = [
        Bin(articles=mask.sum(), probability=top[mask].mean().round(4), accuracy=right[mask].mean().round(4))
        for mask in (places == place for place in np.unique(places))
    ]
    sides = np.array([{"left": -1, "right": 1}.get(label, 0) for label in labels])
    opposite, has_sides = sides[truth] * sides[predicted] < 0, {"left", "right"} <= set(labels)
    return Reliability(
        articles=len(truth),
        accuracy=right.mean().round(4),
        expected_calibration_error=round(
            sum(one.articles * abs(one.probability - one.accuracy) for one in bins) / len(truth), 4
        ),
        bins=bins,
        confident=confident.sum(),
        confident_and_right=int((confident & right).sum()),
        opposite=int(opposite.sum()) if has_sides else None,
        confident_and_opposite=int((confident & opposite).sum()) if has_sides else None,
    )


def _figures(tables: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Accuracy and macro-F1 from confusion matrices.

    A label that is neither true nor predicted is left out.
    """
    right, involved = tables.diagonal(axis1=-2, axis2=-1), tables.sum(-1) + tables.sum(-2)
    f1 = 2 * right / np.maximum(involved, 1)
    return right.sum(-1) / tables.sum((-2, -1)), f1.sum(-1) / (involved > 0).sum(-1)
