"""Dividing labelled articles so that neither a story nor, where asked, a publisher is on both sides."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold

from ...core.errors import InvalidInputError
from ...kg.news.labels import Labelled

FOLDS = 5
LARGE_CORPUS, LARGE_CORPUS_FOLDS = 5000, 3
# A run knows a publisher from this many articles on.
LEAST_SEEN = 30
SEEN_ONE_IN = 10
TOO_FEW = f"it needs {FOLDS} different articles each of two labels"

# The rows to train on, and the rows to score.
Split = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class InnerSplits:
    splits: list[Split]
    # For each of `rows`, whether its split trains on its publisher; None if publishers were not held out.
    is_seen: np.ndarray | None

    @property
    def rows(self) -> np.ndarray:
        return np.concatenate([test for _, test in self.splits])

    @property
    def all_rows(self) -> np.ndarray:
        return np.unique(np.concatenate([part for split in self.splits for part in split]))


@dataclass(frozen=True)
class Splitter:
    articles: Sequence[Labelled]
    # Equal for copies.
    stories: np.ndarray
    seed: int

    def outer(self, kind: str) -> tuple[list[Split], str]:
        """The splits, and which kind `auto` came to."""
        rows = np.arange(len(self.articles))
        makers = {
            "given": self._given,
            "split": self._given_split,
            "publishers": lambda: self._by_publisher(rows, FOLDS),
            "random": lambda: self._folds(rows, self.stories, FOLDS),
        }
        for name in makers if kind == "auto" else [kind]:
            if splits := makers[name]():
                return splits, name
        needs = {
            "given": "the corpus has no folds of its own",
            "split": "the corpus has no articles in a `valid` or `test` split, or no others",
            "publishers": f"it needs {FOLDS} publishers, with every label in each of {FOLDS} groups of them",
        }
        raise InvalidInputError(f"These articles cannot be evaluated so: {needs.get(kind, TOO_FEW)}.")

    def inner(self, rows: np.ndarray, count: int | None) -> InnerSplits | None:
        """Each split holds out some publishers, and a tenth of the articles of the large ones that remain."""
        count = count or (FOLDS if len(rows) < LARGE_CORPUS else LARGE_CORPUS_FOLDS)
        folds = count if count > 1 else FOLDS
        if not (splits := self._by_publisher(rows, folds)[:count]):
            splits = self._folds(rows, self.stories, folds)[:count]
            return InnerSplits(splits, None) if splits else None
        lots = np.random.default_rng(self.seed).integers(SEEN_ONE_IN, size=len(self.articles))[self.stories]
        inner, is_seen = [], []
        for number, (train, unseen) in enumerate(splits):
            sizes = np.bincount(self._sources[train])[self._sources[train]]
            seen = train[(lots[train] == number) & (sizes >= LEAST_SEEN)]
            inner.append(self.apart(train, np.append(unseen, seen)))
            is_seen += [False] * len(unseen) + [True] * len(seen)
        return InnerSplits(inner, np.array(is_seen))

    def copies_of(self, test: np.ndarray) -> int:
        return int(np.isin(self.stories, self.stories[test]).sum()) - len(test)

    def shares_publishers(self, splits: Sequence[Split]) -> bool:
        is_known = np.array([bool(article.publisher) for article in self.articles])
        return not is_known.any() or any(
            np.isin(self._sources[test], self._sources[train]).any() for train, test in splits
        )

    @cached_property
    def _sources(self) -> np.ndarray:
        return np.unique([article.source for article in self.articles], return_inverse=True)[1]

    @cached_property
    def _truth(self) -> np.ndarray:
        return np.unique([article.label for article in self.articles], return_inverse=True)[1]

    def _given(self) -> list[Split]:
        """An article in no fold is only ever trained on."""
        folds = np.array([-1 if article.fold is None else article.fold for article in self.articles])
        usable = self._in_split("test", False)
        names = np.unique(folds[(folds >= 0) & usable])
        splits = [
            (np.flatnonzero((folds != name) & usable), np.flatnonzero((folds == name) & usable))
            for name in names
        ]
        return self._usable(splits) if len(names) > 1 else []

    def _given_split(self) -> list[Split]:
        scored = self._in_split("valid") if self._in_split("valid").any() else self._in_split("test")
        train = (
            self._in_split("train") if self._in_split("train").any() else ~scored & ~self._in_split("test")
        )
        return self._usable([(np.flatnonzero(train), np.flatnonzero(scored))])

    def _in_split(self, name: str, wanted: bool = True) -> np.ndarray:
        return np.array([(article.split == name) == wanted for article in self.articles])

    def _by_publisher(self, rows: np.ndarray, count: int) -> list[Split]:
        if len({self.articles[row].publisher for row in rows} - {None}) < FOLDS:
            return []
        return self._folds(rows, self._sources, count)

    def _folds(self, rows: np.ndarray, groups: np.ndarray, count: int) -> list[Split]:
        """None unless every common label is on both sides of each."""
        rows = rows[self._in_split("test", False)[rows]]
        truth = self._truth[rows]
        common = set(np.flatnonzero(np.bincount(truth) >= max(FOLDS, count)))
        if len(common) < 2 or len(set(groups[rows])) < count:
            return []
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            folds = StratifiedGroupKFold(count, shuffle=True, random_state=self.seed).split(
                rows, truth, groups[rows]
            )
            splits = self._usable([(rows[train], rows[test]) for train, test in folds])
        return splits if all(common <= set(self._truth[side]) for split in splits for side in split) else []

    def _usable(self, splits: Sequence[Split]) -> list[Split]:
        splits = [self.apart(train, test) for train, test in splits]
        return splits if all(len(test) and len(set(self._truth[train])) > 1 for train, test in splits) else []

    def apart(self, train: np.ndarray, test: np.ndarray) -> Split:
        """Copies of what is scored are left out of training."""
        return train[~np.isin(self.stories[train], self.stories[test])], test
