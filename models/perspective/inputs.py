"""The features of a list of articles, each worked out when a member first asks for it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ...core.memory import without_collection
from ...core.progress import Progress, silent
from ...kg.news.creators import Profile
from ..kgap.entity_vectors import EntityVectors
from ..text.ngrams import Counts
from .reading import Reading

Encode = Callable[[list[str]], np.ndarray]
REPORT_EVERY = 500


@dataclass(frozen=True)
class Vectors:
    table: np.ndarray
    # For each article, the rows of its heading and then of its opening paragraphs.
    rows: list[np.ndarray]

    @cached_property
    def headings(self) -> np.ndarray:
        return self.table[[rows[0] for rows in self.rows]]

    @cached_property
    def contents(self) -> np.ndarray:
        means = [self.table[rows[len(rows) > 1 :]].astype(np.float32).mean(0) for rows in self.rows]
        return np.array(means, np.float16)


@dataclass
class Inputs:
    """Nothing here depends on a label, so all the folds of an evaluation share it."""

    readings: Sequence[Reading]
    encode: Encode
    entities: EntityVectors | None = None
    profiles: Mapping[str, Profile] = field(default_factory=dict)
    # The rows that are there only as the others' neighbours. In training, members choose their own.
    background: np.ndarray | None = None
    least_articles: int = 1
    progress: Progress = silent
    _made: dict[Any, Any] = field(default_factory=dict)

    def once[T](self, make: Callable[[Inputs], T]) -> T:
        if make not in self._made:
            self._made[make] = make(self)
        return self._made[make]

    def counts(self, features: Callable[[Reading], np.ndarray]) -> Counts:
        def of(row: int) -> np.ndarray:
            if len(self.readings) > REPORT_EVERY and row % REPORT_EVERY == 0:
                self.progress(f"Counting {features.__name__.replace('_', ' ')}", row, len(self.readings))
            return features(self.readings[row])

        if features not in self._made:
            with without_collection():
                self._made[features] = Counts.of(map(of, range(len(self.readings))), self.least_articles)
        return self._made[features]

    @cached_property
    def vectors(self) -> Vectors:
        places: dict[str, int] = {}
        texts = ([reading.heading, *(part.opening for part in reading.openings)] for reading in self.readings)
        rows = [np.array([places.setdefault(text, len(places)) for text in article]) for article in texts]
        return Vectors(self.encode(list(places)), rows)
