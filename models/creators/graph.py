"""The network of news, creators and topics, as tensors."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..perspective.inputs import Inputs
from ..text.cleaning import normalized

PROFILE = ("description", "posts", "followers", "followees")
# By the kind of node that has them.
ATTRIBUTES = {
    "news": ("title", "content", "news_walks"),
    "creator": (*PROFILE, "creator_walks"),
    "topic": ("topic", "topic_walks"),
}


@dataclass(frozen=True)
class NewsGraph:
    """Nodes are numbered through the kinds in turn: news, creators, topics."""

    news: np.ndarray
    # How many of `news` are background. The others hear from their creators and topic, and tell them nothing.
    known: int
    creators: list[str]
    topics: list[str]
    # [2, count]: an article, and its creator or topic.
    links: np.ndarray
    # Which of `links` also run from the article.
    is_heard: np.ndarray

    @classmethod
    def of(cls, inputs: Inputs, background: np.ndarray, rows: np.ndarray, fanout: int) -> NewsGraph:
        """A creator or topic hears from its first `fanout` articles by id, as `read_neighbourhood` finds
        them.
        """
        news = np.concatenate([background, np.setdiff1d(rows, background)])
        readings = [inputs.readings[row] for row in news]
        creators = sorted({name for reading in readings for name in reading.creators})
        topics = sorted({reading.topic for reading in readings if reading.topic})
        creator = {name: node for node, name in enumerate(creators, start=len(news))}
        topic = {name: node for node, name in enumerate(topics, start=len(news) + len(creators))}
        links, is_heard, heard = [], [], defaultdict(int)
        for node in sorted(range(len(news)), key=lambda node: readings[node].id):
            about = readings[node].topic
            for other in [
                *(creator[name] for name in readings[node].creators),
                *([topic[about]] if about else []),
            ]:
                links.append((node, other))
                is_heard.append(node < len(background) and heard[other] < fanout)
                heard[other] += is_heard[-1]
        return cls(
            news,
            len(background),
            creators,
            topics,
            np.array(links, np.int64).reshape(-1, 2).T,
            np.array(is_heard, bool),
        )

    @property
    def sizes(self) -> list[int]:
        return [len(self.news), len(self.creators), len(self.topics)]

    def nodes_of(self, rows: np.ndarray) -> np.ndarray:
        order = np.argsort(self.news)
        return order[np.searchsorted(self.news, rows, sorter=order)]

    def names(self, inputs: Inputs) -> list[str]:
        """What a node's DeepWalk vector is kept under. A new article has none, whatever id it claims."""
        news = [f"news:{inputs.readings[row].id}" for row in self.news[: self.known]]
        return [
            *news,
            *[""] * (len(self.news) - self.known),
            *(f"creator:{name}" for name in self.creators),
            *(f"topic:{name}" for name in self.topics),
        ]


def profile_vectors(inputs: Inputs) -> dict[str, dict[str, np.ndarray]]:
    """By attribute and creator: the mean of the vectors of its texts."""
    texts: dict[tuple[str, str], Sequence[str]] = {
        (attribute, name): found
        for name, profile in inputs.profiles.items()
        for attribute in PROFILE
        if (found := profile.texts(attribute))
    }
    vectors: dict[str, dict[str, np.ndarray]] = {attribute: {} for attribute in PROFILE}
    if texts:
        table = inputs.encode([normalized(text) for found in texts.values() for text in found])
        for (attribute, name), part in zip(
            texts, np.split(table, np.cumsum([*map(len, texts.values())])), strict=False
        ):
            vectors[attribute][name] = part.astype(np.float32).mean(0)
    return vectors
