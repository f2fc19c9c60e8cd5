"""Carrying out analysts' edits, singly or as a batch, as one change."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import Field

from ...core.errors import PolitigraphError
from ...core.records import Record
from ..entities import Profile, profiles
from ..graph import Graph
from ..triples import Triple
from . import entity_edits, fact_edits
from .draft import Draft, drafting
from .edits import AddEntity, AddTriple, Batch, ChangeEntity, ChangeTriple, Edit, Merge, RetractEntity
from .journal import Author
from .merging import merge


@dataclass(frozen=True)
class Edited:
    # As the edit left it, or as it was before a retraction.
    result: Triple | Profile
    created: bool
    change: int | None


class Applied(Record):
    change: int | None = Field(description="Its number in the history; null if nothing changed.")
    results: list[Triple | Profile] = Field(
        description="For each edit, the fact or entity that it was about."
    )


def apply_edit(graph: Graph, edit: Edit, by: str) -> Edited:
    def work(draft: Draft) -> Edited:
        result, created = _apply(draft, edit, by)
        return Edited(result, created, commit_edits(draft, [edit], Author(by=by)))

    return drafting(graph, work)


def apply_batch(graph: Graph, batch: Batch, by: str) -> Applied:
    def work(draft: Draft) -> Applied:
        results = apply_all(draft, batch.edits, by)
        return Applied(
            change=commit_edits(draft, batch.edits, Author(by=by, reason=batch.reason)), results=results
        )

    return drafting(graph, work)


def apply_all(draft: Draft, edits: Sequence[Edit], by: str) -> list[Triple | Profile]:
    results = []
    for index, edit in enumerate(edits):
        try:
            results.append(_apply(draft, edit, by)[0])
        except PolitigraphError as error:
            message = f"Edit {index + 1} of {len(edits)} ({edit.op}) failed, so none was made. {error}"
            raise type(error)(message, **error.details, edit=index) from None
    return results


def commit_edits(draft: Draft, edits: Sequence[Edit], author: Author) -> int | None:
    reasons = dict.fromkeys(filter(None, [author.reason, *(edit.reason for edit in edits)]))
    action = "merge" if all(isinstance(edit, Merge) for edit in edits) else "edit"
    return draft.commit(author.model_copy(update={"reason": "; ".join(reasons) or None}), action)


def _apply(draft: Draft, edit: Edit, by: str) -> tuple[Triple | Profile, bool]:
    match edit:
        case AddTriple():
            state, created = fact_edits.add_triple(draft, edit, by)
            return draft.triple(state), created
        case ChangeTriple():
            return draft.triple(fact_edits.change_triple(draft, edit)), False
        case AddEntity():
            return _profile(draft, entity_edits.add_entity(draft, edit)), True
        case ChangeEntity():
            return _profile(draft, entity_edits.change_entity(draft, edit)), False
        case Merge():
            return _profile(draft, merge(draft, edit)), False
        case RetractEntity():
            before = _profile(draft, entity_edits.current_entity(draft, edit)[0])
            entity_edits.retract_entity(draft, edit)
            draft.flush()
            return before, False
        case _:
            return draft.triple(fact_edits.retract_triple(draft, edit)), False


def _profile(draft: Draft, id: str) -> Profile:
    # Also lets the next edit's names resolve against this one's.
    draft.flush()
    return profiles(draft.transaction, [id])[0]
