"""How much each article counts in training and validation."""

import numpy as np

# Past about this many articles, more from one publisher say little that is new about its label.
SATURATION = 50


def article_weights(sources: np.ndarray, truth: np.ndarray, *, by_publisher: bool = False) -> np.ndarray:
    """They add up to the number of independent articles that they are worth.

    A publisher's articles mostly share its label, so they say less than their number suggests, and the mix of
    labels tells which publishers were collected, not what the next article will be. So a publisher counts as
    the square root of its size, or `by_publisher` as at most `SATURATION` articles, and every label the same.
    """
    sizes = np.bincount(sources)[sources]
    weights = 1 / (1 + sizes / SATURATION) if by_publisher else sizes**-0.5
    weights = weights / np.bincount(truth, weights)[truth]
    return weights * effective_size(weights) / weights.sum()


def effective_size(weights: np.ndarray) -> float:
    return float(weights.sum() ** 2 / (weights @ weights))
