"""Whether a new run is clearly worse than the active one."""

import numpy as np

from .runs import Run, Trial

LEAST_ITEMS = 20
# A run must lose by this share of the other's score, and by more than luck: a one-sided test at 1%.
MARGIN, STANDARD_ERRORS = 0.05, 2.33


def trial(active: Run, measure: str, new_scores: np.ndarray, active_scores: np.ndarray) -> Trial | None:
    """The scores are of the same items, in one order."""
    if len(new_scores) < LEAST_ITEMS:
        return None
    lost = active_scores.astype(float) - new_scores
    least = max(MARGIN * active_scores.mean(), STANDARD_ERRORS * lost.std(ddof=1) / len(lost) ** 0.5)
    return Trial(
        against=active.id,
        items=len(lost),
        measure=measure,
        new=round(float(new_scores.mean()), 4),
        active=round(float(active_scores.mean()), 4),
        clearly_worse=bool(lost.mean() > least),
    )
