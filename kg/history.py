"""Who changed what, when and why."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from pydantic import Field
from pydantic_core import to_json

from ..core.errors import NotFoundError
from ..core.records import Name, Record
from .editing.journal import STEPS_PER_PART, read_change, read_steps
from .editing.wording import fields, sentence, verb
from .entities import profiles, resolve
from .graph import Graph, Runner
from .states import Step
from .sweep import catch_up

STEPS_LISTED = 20
LAST = 2**62


class StepView(Record):
    kind: str = Field(description="fact, entity, mention, tuple, rating, label, proposal or schema.")
    id: str
    action: str = Field(description="Such as added, changed or removed.")
    summary: str
    before: dict[str, Any] | None
    after: dict[str, Any] | None

    @classmethod
    def of(cls, step: Step, names: Mapping[str, str]) -> StepView:
        before, after = (
            state and (fields(state, names) if step.kind not in ("proposal", "schema") else state._asdict())
            for state in step[2:]
        )
        summary = sentence(step, names)
        return cls(kind=step.kind, id=step.id, action=verb(step), summary=summary, before=before, after=after)


class Change(Record):
    id: int
    at: str = Field(description="In UTC. For an edit made in Browser, when it was noticed.")
    by: str
    action: str = Field(description="edit, merge, import, review, schema, undo or outside.")
    summary: str
    reason: str | None = None
    dataset: str | None = None
    undoes: int | None = None
    undone: bool
    step_count: int
    steps: list[StepView] = Field(description="In a list of changes, the first 20 that were asked about.")


class HistoryPage(Record):
    by: Name | None = Field(default=None, description="Only this analyst's changes.")
    limit: int = Field(default=50, ge=1, le=200)
    cursor: int = Field(default=LAST, ge=1, le=LAST, description="The `next` of the previous page.")


class HistoryQuery(HistoryPage):
    entity: Name | None = Field(default=None, description="Only changes to this entity and its facts.")
    triple: Name | None = Field(default=None, description="Only changes to the fact with this id.")


class History(Record):
    changes: list[Change]
    next: int | None


class StepQuery(Record):
    offset: int = Field(default=0, ge=0, le=10**9)
    limit: int = Field(default=100, ge=1, le=1000)


def history(graph: Graph, query: HistoryQuery, *, as_recorded: bool = False) -> History:
    """Newest first. Unless `as_recorded`, edits that were made in Browser are looked for first."""
    ids = _ids_of(graph, query.entity) if query.entity else None
    if query.cursor == LAST and not as_recorded:
        catch_up(graph, ids[:1] if ids else ())

    def is_wanted(step: Step) -> bool:
        about_entity = ids is None or not set(ids).isdisjoint(step.entities)
        return step.is_shown and about_entity and query.triple in (None, step.id)

    rows = graph.run(
        "changes/list",
        entities=ids or (_heads_of(graph, query.triple) if query.triple else None),
        by=query.by,
        before=query.cursor,
        limit=query.limit + 1,
    )
    page = [_change(graph, change, sorted(parts), is_wanted) for change, parts in rows[: query.limit]]
    changes = [change for change in page if change.steps or not (ids or query.triple)]
    return History(changes=changes, next=page[-1].id if len(rows) > query.limit else None)


def get_change(graph: Graph, id: int, query: StepQuery) -> Change:
    change = read_change(graph, id)
    first, skipped = divmod(query.offset, STEPS_PER_PART)
    parts = list(range(first, (query.offset + query.limit) // STEPS_PER_PART + 1))
    steps = islice(read_steps(graph, id, parts), skipped, skipped + query.limit)
    return _view(change, [StepView.of(step, names) for step, names in steps if step.is_shown])


def latest_change(graph: Runner) -> int:
    return graph.run("store/state").get("changes", 0)


def _ids_of(graph: Graph, name: str) -> list[str]:
    """An entity's history includes that of those merged into it, and outlasts its retraction."""
    try:
        (profile,) = profiles(graph, [resolve(graph, name).id])
    except NotFoundError:
        if gone := graph.run("ledger/named", name=name):
            return gone
        raise
    return [profile.id, *profile.former_ids]


def _heads_of(graph: Graph, triple_id: str) -> list[str]:
    """The ledger of each entity that a fact has run from still names it, as a fact or as a veto."""
    heads = graph.run("ledger/containing", texts=[to_json(triple_id).decode()])
    return heads + [id for profile in profiles(graph, heads) for id in profile.former_ids]


def _change(
    graph: Graph, change: dict[str, Any], parts: list[int], is_wanted: Callable[[Step], bool]
) -> Change:
    steps = (found for part in parts for found in read_steps(graph, change["id"], [part]))
    wanted = (StepView.of(step, names) for step, names in steps if is_wanted(step))
    return _view(change, list(islice(wanted, STEPS_LISTED)))


def _view(change: dict[str, Any], steps: list[StepView]) -> Change:
    known = {name: value for name, value in change.items() if name in Change.model_fields}
    return Change(**known | {"step_count": change["steps"], "steps": steps})
