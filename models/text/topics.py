"""A light classifier that gives an article a topic where it has none."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from ...kg.subgraphs import Subgraph
from ..runs import STARTER_FOLDER
from .cleaning import normalized
from .ngrams import Counts, joined, words_of
from .ridge import Linear

FILE = "topics.safetensors"
FEATURES, LEAST_ARTICLES = 12_000, 40
# The title and the lead say most about a topic.
LEAD_PARTS = 2
# A score is about the chance of being right. Below this no topic stands out.
LEAST_SCORE = 0.12
MOST_PARAGRAPHS = 200


@dataclass(frozen=True)
class Topics:
    names: list[str]
    linear: Linear

    @classmethod
    def fit(cls, articles: Sequence[Subgraph]) -> Topics | None:
        topics = [article.topic for article in articles]
        sizes = Counter(filter(None, topics))
        if len(names := sorted(name for name, size in sizes.items() if size >= LEAST_ARTICLES)) < 2:
            return None
        rows = np.flatnonzero([topic in names for topic in topics])
        linear, features = Linear.untrained(_counts(articles), rows, FEATURES)
        targets = np.eye(len(names))[[names.index(str(topics[row])) for row in rows]]
        return cls(names, linear.fitted(features, targets, np.ones(len(rows)), 1))

    def predict(self, articles: Sequence[Subgraph]) -> list[str | None]:
        scores = self.linear.outputs(_counts(articles), np.arange(len(articles)))
        return [self.names[row.argmax()] if row.max() >= LEAST_SCORE else None for row in scores]

    def write(self, folder: Path) -> None:
        save_file(vars(self.linear), folder / FILE, {"names": json.dumps(self.names)})

    @classmethod
    def read(cls, folder: Path) -> Topics:
        with safe_open(folder / FILE, "numpy") as file:
            return cls(json.loads(file.metadata()["names"]), Linear.restore(load_file(folder / FILE)))


@cache
def starter_topics() -> Topics:
    return Topics.read(STARTER_FOLDER)


def _counts(articles: Iterable[Subgraph]) -> Counts:
    def words(article: Subgraph) -> np.ndarray:
        parts = [article.title or "", *(paragraph.text for paragraph in article.paragraphs[:MOST_PARAGRAPHS])]
        return joined([words_of(normalized(part)) for part in (*parts[:LEAD_PARTS] * 3, *parts)])

    return Counts.of(map(words, articles))
