"""Making probabilities mean what they say, judged on validation articles."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import mean

import torch
from torch import Tensor
from torch.nn import functional

from ..kg.subgraphs import Labelled
from .options import CONFIDENT_PROBABILITY

# Validation must bear a high probability out on this many publishers: a few lucky ones prove nothing.
MIN_SOURCES = 20
# The share of articles with their publisher's usual label from which labels count as the publishers'.
PUBLISHERS_LABELS = 0.9
TEMPERATURES = torch.logspace(0, 1.5, 31)


def weighted_loss(logits: Tensor, truth: Tensor, weights: Tensor) -> Tensor:
    return (functional.cross_entropy(logits, truth, reduction="none") * weights).mean()


def best_temperature(logits: Tensor, truth: Tensor, weights: Tensor) -> tuple[float, float]:
    """The temperature with the least loss, and that loss. It softens a model and never sharpens one."""
    losses = torch.stack(
        [weighted_loss(logits / temperature, truth, weights) for temperature in TEMPERATURES]
    )
    return float(TEMPERATURES[losses.argmin()]), float(losses.min())


def earns_confidence(probabilities: Tensor, truth: Tensor, articles: Sequence[Labelled]) -> bool:
    if _labels_follow_publishers(articles):
        return False
    top, predicted = probabilities.max(1)
    right: dict[str, list[bool]] = defaultdict(list)
    for article, chance, is_right in zip(articles, top.tolist(), (predicted == truth).tolist(), strict=True):
        if chance >= CONFIDENT_PROBABILITY:
            right[article.source].append(is_right)
    return len(right) >= MIN_SOURCES and mean(map(mean, right.values())) >= CONFIDENT_PROBABILITY


def _labels_follow_publishers(articles: Sequence[Labelled]) -> bool:
    """Then a model is surest where it knows a house style, and a new publisher's style fools it."""
    labels: dict[str, Counter[str]] = defaultdict(Counter)
    for article in articles:
        labels[article.source][article.label] += 1
    repeated = [counts for counts in labels.values() if counts.total() > 1]
    usual, total = (
        sum(max(counts.values()) for counts in repeated),
        sum(counts.total() for counts in repeated),
    )
    return total > len(articles) / 2 and usual >= PUBLISHERS_LABELS * total
