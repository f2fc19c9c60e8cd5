"""Making probabilities mean what they say, judged on held-out articles."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import log_softmax, softmax

# A reading is confident only from this probability up, and only if such readings were right this often.
CONFIDENT = 0.75
THRESHOLDS = (0.75, 0.8, 0.85, 0.9, 0.95, 0.98)
# One-sided 95%.
STANDARD_ERRORS = 1.645
# Confidence must be borne out on this many articles or publishers: a few lucky ones prove nothing.
LEAST_UNITS = 20


@dataclass(frozen=True)
class Calibration:
    """softmax(logits / temperature), mixed with a uniform guess. It never changes the label."""

    temperature: float = 1
    guess: float = 0
    # None where no probability was high enough to trust.
    threshold: float | None = None

    @classmethod
    def fit(
        cls, logits: np.ndarray, truth: np.ndarray, weights: np.ndarray, units: np.ndarray
    ) -> Calibration:
        """`units` has what errs together: the publisher, if that is new to the model, or else the article."""

        def loss(point: np.ndarray) -> float:
            chances = cls(np.exp(point[0]), point[1]).probabilities(logits)
            return -np.average(np.log(chances[np.arange(len(truth)), truth]), weights=weights)

        # Even a flawless validation leaves room for doubt, the more the smaller it is.
        bounds = [(-1.5, 3), (1 / (len(truth) + 2), 0.9)]
        point = minimize(loss, [0, 0.1], bounds=bounds, method="L-BFGS-B").x
        chances = cls(np.exp(point[0]), point[1]).probabilities(logits)
        top, right = chances.max(1), chances.argmax(1) == truth
        trusted = (
            level
            for level in THRESHOLDS
            if _least_accuracy(right[top >= level], units[top >= level]) >= CONFIDENT
        )
        return cls(float(np.exp(point[0])), float(point[1]), next(trusted, None))

    def probabilities(self, logits: np.ndarray) -> np.ndarray:
        return (1 - self.guess) * softmax(logits / self.temperature, axis=1) + self.guess / logits.shape[1]

    def is_confident(self, probabilities: np.ndarray) -> np.ndarray:
        return probabilities.max(1) >= (self.threshold or np.inf)


def weighted_loss(logits: np.ndarray, truth: np.ndarray, weights: np.ndarray) -> float:
    return float(-np.average(log_softmax(logits, axis=1)[np.arange(len(truth)), truth], weights=weights))


def softened_loss(logits: np.ndarray, truth: np.ndarray, weights: np.ndarray) -> float:
    """The loss at the best temperature, so that mere overconfidence does not end a training early."""
    best = minimize_scalar(lambda scale: weighted_loss(logits * scale, truth, weights), bounds=(0.03, 1))
    return round(float(best.fun), 5)  # pyright: ignore[reportAttributeAccessIssue]


def _least_accuracy(right: np.ndarray, units: np.ndarray) -> float:
    """A lower confidence bound, with a standard error that treats each unit as one draw."""
    _, unit = np.unique(units, return_inverse=True)
    if len(right) == 0 or unit.max() + 1 < LEAST_UNITS:
        return 0
    errors = np.bincount(unit, right - right.mean())
    return right.mean() - STANDARD_ERRORS * np.sqrt(errors @ errors) / len(right)
