"""Dividing labelled articles so that a score says how a model does on publishers that it has not seen."""

import warnings
from collections import Counter
from collections.abc import Sequence

from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from ..kg.subgraphs import Labelled

FOLDS = 5

# The rows to train on, and the rows to score.
Split = tuple[list[int], list[int]]


def make_splits(articles: Sequence[Labelled], seed: int) -> tuple[list[Split], str]:
    """Five splits and a word on how they were made; none if the commonest labels have too few articles."""
    labels = [article.label for article in articles]
    common = {label for label, count in Counter(labels).items() if count >= FOLDS}
    if len(common) < 2:
        return [], "none"
    publishers = [article.source for article in articles]
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        if any(article.publisher for article in articles) and len(set(publishers)) >= FOLDS:
            folds = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=seed).split(
                labels, labels, publishers
            )
            splits = [(train.tolist(), test.tolist()) for train, test in folds]
            if all(common <= {labels[row] for row in side} for split in splits for side in split):
                return splits, "unseen publishers"
        folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(labels, labels)
        return [(train.tolist(), test.tolist()) for train, test in folds], "unseen articles"


def given_splits(articles: Sequence[Labelled]) -> list[Split]:
    """The corpus's own folds, if it has any. An article in no fold is only ever trained on."""
    folds = sorted({article.fold for article in articles if article.fold is not None})
    rows = range(len(articles))
    splits = [
        (
            [row for row in rows if articles[row].fold != fold],
            [row for row in rows if articles[row].fold == fold],
        )
        for fold in folds
    ]
    return splits if len(splits) > 1 else []
