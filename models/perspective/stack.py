"""Weighing the members' scores, once for publishers that the run has seen and once for those it has not."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression

from ..evaluation.weighting import effective_size
from .calibration import Calibration, weighted_loss
from .member import Lesson

SEEN, UNSEEN, ANY = "seen", "unseen", "any"
# How far a view's weight is expected to stray from zero, on scores of unit spread.
PRIOR_SPREAD = 0.3
# No member is silenced, so a corrected fact always reaches the reading.
LEAST_WEIGHT = 0.005


class Scores(NamedTuple):
    # [articles, views, labels]
    views: np.ndarray
    # How like a known publisher each article reads; zeros without the member that can tell.
    familiarity: np.ndarray


class HeldOut(NamedTuple):
    rows: np.ndarray
    scores: Scores
    # Whether the fit that scored each row had seen its publisher; None if the splits ignored publishers.
    is_seen: np.ndarray | None
    # Those that the splits divide, whether any holds them out or not.
    all_rows: np.ndarray


class Judged(NamedTuple):
    probabilities: np.ndarray
    confident: np.ndarray
    calibration: np.ndarray


@dataclass(frozen=True)
class Blend:
    weights: list[float]
    bias: list[float]

    @classmethod
    def fit(cls, views: np.ndarray, truth: np.ndarray, weights: np.ndarray, evidence: float) -> Blend:
        """Logistic regression with a weight for each view, none negative.

        `evidence` is how many draws that is.
        """
        spread = (views - views.mean(2, keepdims=True)).std((0, 2)).clip(1e-3)
        views, shares = views / spread[:, None], weights / weights.sum()
        count, targets = views.shape[1], np.eye(views.shape[2])[truth]
        penalty = 1 / (PRIOR_SPREAD**2 * evidence)

        def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
            logits = np.einsum("avl,v->al", views, point[:count]) + point[count:]
            errors = (softmax(logits, axis=1) - targets) * shares[:, None]
            value = weighted_loss(logits, truth, weights) + penalty / 2 * point[:count] @ point[:count]
            return float(value), np.append(
                np.einsum("avl,al->v", views, errors) + penalty * point[:count], errors.sum(0)
            )

        bounds = [(LEAST_WEIGHT, None)] * count + [(-10, 10)] * views.shape[2]
        point = minimize(loss, np.full(len(bounds), 1 / count), jac=True, bounds=bounds, method="L-BFGS-B").x
        return cls((point[:count] / spread).tolist(), point[count:].tolist())

    def logits(self, views: np.ndarray) -> np.ndarray:
        return np.einsum("avl,v->al", views, self.weights) + self.bias


@dataclass(frozen=True)
class Stack:
    """With no word of its publisher, an article gets the two blends mixed by how familiar its style is."""

    blends: dict[str, Blend]
    calibrations: dict[str, Calibration]
    # The slope and intercept that turn familiarity into the log-odds of a seen publisher.
    gate: list[float] | None = None

    @classmethod
    def unvalidated(cls, views: int, labels: int) -> Stack:
        return cls({ANY: Blend([1 / views] * views, [0] * labels)}, {ANY: Calibration()})

    @classmethod
    def fit(cls, lesson: Lesson, held_out: HeldOut) -> Stack:
        rows, (views, familiarity), is_seen, all_rows = held_out
        groups = {ANY: np.ones(len(rows), bool)} if is_seen is None else {SEEN: is_seen, UNSEEN: ~is_seen}
        groups = {name: mask for name, mask in groups.items() if mask.any()}
        weights, units, blends, gate = {}, {}, {}, None
        for name, mask in groups.items():
            weights[name] = (
                _standing_for(lesson, rows[mask], all_rows) if name == UNSEEN else np.ones(mask.sum())
            )
            units[name] = (lesson.sources[rows] if name == UNSEEN else rows)[mask]
            sizes = effective_size(weights[name]), effective_size(np.bincount(units[name], weights[name]))
            blends[name] = Blend.fit(
                views[mask], lesson.truth[rows[mask]], weights[name], np.sqrt(np.prod(sizes))
            )
        if len(groups) == 2 and familiarity.any():
            regression = LogisticRegression(alpha=0.01, class_weight="balanced").fit(
                familiarity[:, None], is_seen
            )
            gate = [float(regression.coef_[0, 0]), float(np.ravel(regression.intercept_)[0])]
        stack = cls(blends, {}, gate)
        for name, mask in groups.items():
            logits = stack._logits(held_out.scores, name)[mask]
            stack.calibrations[name] = Calibration.fit(
                logits, lesson.truth[rows[mask]], weights[name], units[name]
            )
        return stack

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Stack:
        return cls(
            {name: Blend(**fields) for name, fields in state["blends"].items()},
            {name: Calibration(**fields) for name, fields in state["calibrations"].items()},
            state["gate"],
        )

    def state(self) -> dict[str, Any]:
        return asdict(self)

    def judge(self, scores: Scores, is_seen: np.ndarray) -> Judged:
        names = np.where(is_seen & (SEEN in self.blends), SEEN, ANY if ANY in self.blends else UNSEEN)
        probabilities, confident = np.zeros_like(scores.views[:, 0], float), np.zeros(len(names), bool)
        for name in set(names.tolist()):
            calibration, mask = self.calibrations[name], names == name
            probabilities[mask] = calibration.probabilities(self._logits(scores, name)[mask])
            confident[mask] = calibration.is_confident(probabilities[mask])
        return Judged(probabilities, confident, names)

    def _logits(self, scores: Scores, name: str) -> np.ndarray:
        logits = self.blends[name].logits(scores.views)
        if name != UNSEEN or not self.gate:
            return logits
        seen = expit(self.gate[0] * scores.familiarity + self.gate[1])[:, None]
        mixed = seen * softmax(self.blends[SEEN].logits(scores.views), axis=1) + (1 - seen) * softmax(
            logits, axis=1
        )
        return np.log(mixed.clip(1e-30))


def _standing_for(lesson: Lesson, rows: np.ndarray, all_rows: np.ndarray) -> np.ndarray:
    """Weights with the whole corpus's mix of labels. A few publishers' own mix would bias every reading."""

    def shares(part: np.ndarray) -> np.ndarray:
        totals = np.bincount(lesson.truth[part], lesson.weights(part), len(lesson.labels))
        return (totals / totals.sum())[lesson.truth[rows]]

    return lesson.weights(rows) * shares(all_rows) / shares(rows)
