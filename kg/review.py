"""The review queue: what machines propose waits here, with its reason, for an analyst's verdict."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field, TypeAdapter

from ..core.errors import ConflictError, NotFoundError
from ..core.records import Record, digest
from .editing.apply import apply_all
from .editing.draft import Draft, drafting
from .editing.edits import Edit, Merge
from .editing.journal import Author
from .graph import Graph, Runner
from .states import Verdict

Kind = Literal["duplicate", "fact", "entity", "suspect"]
Status = Literal["pending", "accepted", "rejected"]
_EDITS = TypeAdapter(list[Edit])


@dataclass(frozen=True)
class Suggestion:
    kind: Kind
    # Each says what is proposed, without the evidence. If any has been proposed before, this is not.
    keys: list[Any]
    # What accepting would do, to follow "the proposal to".
    summary: str
    reason: str
    edits: list[Edit]
    entities: list[str]


class Proposal(Record):
    id: str
    kind: Kind
    status: Status
    summary: str
    reason: str
    proposed_by: str
    at: str
    decided_by: str | None = None
    entities: list[str] = Field(description="The ids of the entities that it is about.")
    edits: list[dict[str, Any]] = Field(description="What accepting it does, as the edits of a batch.")
    change: int | None = Field(
        default=None, description="In the answer to a verdict: the change that it made."
    )


class ReviewQuery(Record):
    status: Status = "pending"
    kind: Kind | None = None
    offset: int = Field(default=0, ge=0, le=10**9)
    limit: int = Field(default=100, ge=1, le=1000)


class Queue(Record):
    total: int
    proposals: list[Proposal]


def propose(graph: Runner, suggestions: Iterable[Suggestion], proposed_by: str) -> int:
    """Queue those that are new, and say how many were."""
    rows = {}
    for suggestion in suggestions:
        ids = [_id(suggestion.kind, key) for key in suggestion.keys]
        edits = [
            edit.model_dump(mode="json", exclude_unset=True) | {"op": edit.op} for edit in suggestion.edits
        ]
        properties = {
            "kind": suggestion.kind,
            "summary": suggestion.summary,
            "reason": suggestion.reason,
            "entities": suggestion.entities,
            "edits": json.dumps(edits),
            "proposed_by": proposed_by,
        }
        rows[ids[0]] = {"id": ids[0], "same_as": ids, "properties": properties}
    return graph.write("review/propose", proposals=list(rows.values())) if rows else 0


def was_rejected(graph: Runner, kind: Kind, keys: Iterable[Any]) -> list[bool]:
    return graph.run("review/rejected", ids=[_id(kind, key) for key in keys])


def were_proposed(graph: Runner, kind: Kind, keys: Iterable[Any]) -> list[bool]:
    return graph.run("review/known", ids=[_id(kind, key) for key in keys])


def queue(graph: Runner, query: ReviewQuery) -> Queue:
    """Oldest first."""
    total, rows = graph.run("review/list", **query.model_dump())
    return Queue(total=total, proposals=[_proposal(row) for row in rows])


def get_proposal(graph: Runner, id: str) -> Proposal:
    if (row := graph.run("review/get", id=id)) is None:
        raise NotFoundError(f"There is no proposal {id[:64]!r}. The review queue lists them.")
    return _proposal(row)


def decide(graph: Graph, id: str, status: Literal["accepted", "rejected"], author: Author) -> Proposal:
    """The verdict is a change like any other, so it is in the history and can be undone."""

    def work(draft: Draft) -> Proposal:
        proposal = get_proposal(draft.transaction, id)
        if proposal.status != "pending":
            raise ConflictError(
                f"{proposal.decided_by} has {proposal.status} this already. Undo that change to reopen it."
            )
        edits = _EDITS.validate_python(proposal.edits) if status == "accepted" else []
        apply_all(draft, edits, author.by)
        draft.verdicts.know(id, Verdict("pending", None, proposal.summary))
        draft.verdicts.put(id, Verdict(status, author.by, proposal.summary))
        reason = author.reason or (proposal.reason if edits else None)
        origin = "merge" if any(isinstance(edit, Merge) for edit in edits) else "edit"
        change = draft.commit(author.model_copy(update={"reason": reason}), "review", origin=origin)
        return proposal.model_copy(update={"status": status, "decided_by": author.by, "change": change})

    return drafting(graph, work)


def _id(kind: Kind, key: Any) -> str:
    return digest(kind, key)[:12]


def _proposal(row: dict[str, Any]) -> Proposal:
    return Proposal(**row | {"edits": json.loads(row["edits"])})
