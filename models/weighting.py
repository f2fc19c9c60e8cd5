"""How much each article counts in training and validation."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import torch

from ..kg.subgraphs import Labelled


def article_weights(articles: Sequence[Labelled]) -> torch.Tensor:
    """They average 1, and without publishers they are all 1.

    A publisher's articles mostly share its label, so they say less than their number suggests, and the mix of
    labels tells which publishers were collected, not what the next article will be. So a publisher counts as
    the square root of its size, and every label counts the same.
    """
    if not any(article.publisher for article in articles):
        return torch.ones(len(articles))
    sizes = Counter(article.source for article in articles)
    damped = [sizes[article.source] ** -0.5 for article in articles]
    totals: dict[str, float] = defaultdict(float)
    for article, weight in zip(articles, damped, strict=True):
        totals[article.label] += weight
    weights = torch.tensor(
        [weight / totals[article.label] for article, weight in zip(articles, damped, strict=True)]
    )
    return weights / weights.mean()
