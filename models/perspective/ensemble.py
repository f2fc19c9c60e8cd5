"""A trained model that reads articles: its members, their stack, and the publishers that it knows."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import load_file, save_file

from ...core.progress import Progress, prefixed
from ...kg.news.outlets import outlet_key
from ..categories.member import BERTGraphMember
from ..creators.bylines import Bylines
from ..creators.member import NetworkMember
from ..evaluation.splits import LEAST_SEEN, InnerSplits
from ..kgap.member import KGAPMember
from ..options import ReaderOptions
from ..runs import VOCABULARY, WEIGHTS
from .counting_members import Actors, Portrayal, Style, Words
from .inputs import Inputs
from .member import Lesson, Member, State
from .reading import Reading
from .stack import HeldOut, Judged, Scores, Stack
from .vector_member import MeanVector

MEMBERS: dict[str, type[Member]] = {
    "words": Words,
    "vectors": MeanVector,
    "kgap": KGAPMember,
    "actors": Actors,
    "portrayal": Portrayal,
    "style": Style,
    "network": NetworkMember,
    "bylines": Bylines,
    "bertgraph": BERTGraphMember,
}
ByMember = dict[str, np.ndarray]


def stacked(scores: Mapping[str, np.ndarray]) -> Scores:
    views = np.concatenate(list(scores.values()), axis=1)
    return Scores(views, Style.familiarity(scores["style"]) if "style" in scores else np.zeros(len(views)))


@dataclass(frozen=True)
class Validation:
    """What the members made of the inner splits' held-out articles."""

    splits: InnerSplits
    scores: ByMember
    curves: dict[str, dict[int, float]]

    def held_out(self, members: Sequence[str]) -> HeldOut:
        scores = stacked({name: self.scores[name] for name in members})
        return HeldOut(self.splits.rows, scores, self.splits.is_seen, self.splits.all_rows)


@dataclass(frozen=True)
class Ensemble:
    labels: list[str]
    members: dict[str, Member]
    stack: Stack
    seen: frozenset[str]

    @classmethod
    def fit(
        cls, lesson: Lesson, rows: np.ndarray, inner: InnerSplits | None, progress: Progress
    ) -> tuple[Ensemble, Validation | None]:
        """Every choice is made on `inner`, which divides `rows`; then the members are fitted to all of
        them.
        """
        fitted = {
            name: MEMBERS[name].cross_fit(
                lesson, rows, inner.splits if inner else [], prefixed(progress, name)
            )
            for name in lesson.options.members
        }
        members, validation = {name: one.member for name, one in fitted.items()}, None
        if inner:
            scores = {name: np.concatenate(one.held_out) for name, one in fitted.items()}
            validation = Validation(
                inner, scores, {name: one.curve for name, one in fitted.items() if one.curve}
            )
            stack = Stack.fit(lesson, validation.held_out(list(members)))
        else:
            views = sum(member.scores(lesson.inputs, rows[:1]).shape[1] for member in members.values())
            stack = Stack.unvalidated(views, len(lesson.labels))
        return cls(lesson.labels, members, stack, _seen(lesson, rows)), validation

    def scores(self, inputs: Inputs, rows: np.ndarray) -> ByMember:
        return {name: member.scores(inputs, rows) for name, member in self.members.items()}

    def has_seen(self, readings: Sequence[Reading]) -> np.ndarray:
        """A web address outweighs an outlet's name: what it has published elsewhere reads like a
        stranger's.
        """
        return np.array(
            [not self.seen.isdisjoint(map(outlet_key, reading.origins[:1])) for reading in readings]
        )

    def judge(self, inputs: Inputs, rows: np.ndarray) -> Judged:
        is_seen = self.has_seen([inputs.readings[row] for row in rows])
        return self.stack.judge(stacked(self.scores(inputs, rows)), is_seen)

    def write(self, folder: Path, others: Mapping[str, State]) -> None:
        states = {name: member.state() for name, member in self.members.items()} | dict(others)
        arrays, rest = {}, {name: {} for name in states}
        for name, state in states.items():
            for key, value in state.items():
                if isinstance(value, np.ndarray):
                    arrays[f"{name}/{key}"] = np.ascontiguousarray(value)
                else:
                    rest[name][key] = value
        save_file(arrays, folder / WEIGHTS)
        content = {
            "labels": self.labels,
            "seen": sorted(self.seen),
            "stack": self.stack.state(),
            "parts": rest,
        }
        (folder / VOCABULARY).write_text(json.dumps(content))

    @classmethod
    def read(
        cls, folder: Path, options: ReaderOptions, device: torch.device
    ) -> tuple[Ensemble, dict[str, State]]:
        """With the states that were written beside it."""
        content: dict[str, Any] = json.loads((folder / VOCABULARY).read_text())
        states = content["parts"]
        for key, array in load_file(folder / WEIGHTS).items():
            name, _, key = key.partition("/")
            states[name][key] = array
        members = {name: MEMBERS[name].restore(states.pop(name), options, device) for name in options.members}
        return cls(
            content["labels"], members, Stack.restore(content["stack"]), frozenset(content["seen"])
        ), states


def _seen(lesson: Lesson, rows: np.ndarray) -> frozenset[str]:
    """The publishers and outlets that it had enough articles from to know them."""
    sizes = np.bincount(lesson.sources[rows])
    known = (lesson.inputs.readings[row] for row in rows if sizes[lesson.sources[row]] >= LEAST_SEEN)
    names = Counter(key for reading in known for key in set(map(outlet_key, reading.origins)))
    return frozenset(key for key, count in names.items() if key and count >= LEAST_SEEN)
