"""How a change is stored: one node that says who, when and why, and its steps as compressed JSON."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic_core import from_json, to_json

from ...core.errors import NotFoundError
from ...core.records import Name, Record, Text
from ..graph import Runner, Transaction
from ..states import Step
from .wording import headline

STEPS_PER_PART = 500


class Author(Record):
    by: Name
    reason: Text | None = None


def record_change(
    transaction: Transaction,
    author: Author,
    action: str,
    steps: list[Step],
    names: Mapping[str, str],
    **details: Any,
) -> int:
    """Entities' names are kept as they were, so the history stays readable whatever happens to them."""
    shown, hidden = [], []
    for step in steps:
        (shown if step.is_shown else hidden).append(step)
    properties = {"action": action, "steps": len(shown), "summary": headline(shown, names), **details}
    change = transaction.run("changes/record", properties=author.model_dump() | properties)
    parts, touched, ordered = [], defaultdict(set), shown + hidden
    for index, start in enumerate(range(0, len(ordered), STEPS_PER_PART)):
        part = ordered[start : start + STEPS_PER_PART]
        named = {id: names.get(id, id) for step in part for id in step.entities}
        parts.append(zlib.compress(to_json((named, part)), level=1))
        is_all_shown = start + STEPS_PER_PART <= len(shown)
        for id in named if is_all_shown else (id for step in shown[start:] for id in step.entities):
            touched[id].add(index)
    rows = [(id, sorted(indexes)) for id, indexes in touched.items()]
    transaction.run("changes/add_parts", change=change, parts=parts, touched=rows)
    return change


def read_change(graph: Runner, id: int) -> dict[str, Any]:
    if not 0 < id < 2**63 or (change := graph.run("changes/get", id=id)) is None:
        raise NotFoundError(f"There is no change {id}. The history lists them.")
    return change


def read_steps(
    graph: Runner, change: int, parts: Sequence[int] | None = None
) -> Iterator[tuple[Step, dict[str, str]]]:
    """Each with the names of the entities in its part. Those that are shown come first."""
    for (content,) in graph.rows(graph.cypher("changes/parts"), id=change, parts=parts):
        names, steps = from_json(zlib.decompress(content))
        for step in steps:
            yield Step.load(*step), names
