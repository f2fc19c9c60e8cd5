"""What the models made of stored articles. It is kept apart from labels, so that no model trains on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from ...core.records import Record
from ..graph import Graph, Runner

LABELS_SHOWN = 4


class Verdict(Record):
    label: str | None = Field(description="Null where the model declines to judge.")
    probabilities: dict[str, float]
    confident: bool
    run: str
    reason: str | None = Field(default=None, description="Why there is no label, or no confidence in it.")
    calibration: str | None = Field(
        default=None, description="For `seen` or `unseen` publishers, or `any` if the run cannot tell."
    )

    def in_words(self) -> str:
        likeliest = sorted(self.probabilities.items(), key=lambda item: -item[1])[:LABELS_SHOWN]
        chances = ", ".join(f"{label} {chance:.0%}" for label, chance in likeliest)
        sureness = "confident" if self.confident else "not confident"
        return f"{self.label}, {sureness} ({chances})" if self.label else f"none. {self.reason}"

    def stored(self, task: str) -> dict[str, Any]:
        chances = {"labels": list(self.probabilities), "probabilities": list(self.probabilities.values())}
        return self.model_dump() | chances | {"task": task}

    @classmethod
    def from_stored(cls, fields: Mapping[str, Any]) -> Verdict:
        known = {name: fields.get(name) for name in cls.model_fields}
        chances = dict(zip(fields["labels"], fields["probabilities"], strict=True))
        return cls.model_validate(known | {"probabilities": chances})


@dataclass(frozen=True)
class Predicted:
    id: str
    verdicts: dict[str, Verdict]
    topic: str | None
    # What copies of it are recognised by.
    sketch: bytes


def without_prediction(graph: Runner, runs: Sequence[str], *, or_with: bool = False) -> list[str]:
    return graph.run("predictions/stale", runs=list(runs), all=or_with)


def store_predictions(graph: Graph, found: Sequence[Predicted]) -> None:
    rows = [
        vars(one)
        | {"predictions": [verdict.stored(task) for task, verdict in one.verdicts.items()], "verdicts": None}
        for one in found
    ]
    graph.write("predictions/write", articles=rows)


def read_sketches(graph: Runner) -> list[tuple[str, bytes, str | None]]:
    """Each article's id, sketch and story, oldest first."""
    return [(id, sketch, story) for id, sketch, story in graph.rows(graph.cypher("predictions/sketches"))]


def store_stories(graph: Graph, stories: Mapping[str, str]) -> None:
    rows = [{"id": id, "story": story} for id, story in stories.items()]
    graph.write("articles/set", articles=rows)
