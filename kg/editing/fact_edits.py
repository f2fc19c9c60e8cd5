"""Adding, changing and retracting one fact."""

from typing import Any

from ...core.errors import ConflictError, InvalidInputError
from ..datasets import Fact, join_sources
from ..entities import resolve
from ..rules import fact_problems
from ..states import DATES, FactState
from ..triples import fact_etag
from .draft import Draft
from .edits import AddTriple, ChangeTriple, RetractTriple
from .preconditions import require_match

DETAILS = {"source", "score", *DATES}


def add_triple(draft: Draft, edit: AddTriple, by: str) -> tuple[FactState, bool]:
    """The fact, and whether it is new. A known one gains the source, and becomes the analyst's."""
    relation = draft.schema.relation(edit.relation)
    head, tail = (_end(draft, relation, side, getattr(edit, side)) for side in ("head", "tail"))
    fact = _checked(draft, Fact(head, relation, tail, **edit.model_dump(mode="json", include=DETAILS)))
    if id := draft.twin(FactState.of(fact, {})):
        known = draft.fact(id).fact
        state = draft.fact(id).with_properties(
            source=join_sources(known.source, fact.source),
            known_until=max(known.known_until or "", fact.known_until or "") or None,
        )
        if state != draft.fact(id) or not state.edits:
            draft.edit_fact(id, state)
        return draft.fact(id), False
    draft.load_facts_with_ids([fact.natural_id])
    id = draft.free_id(fact)
    draft.edit_fact(id, FactState.of(fact._replace(id=id, source=fact.source or f"stated by {by}"), {}))
    return draft.fact(id), True


def change_triple(draft: Draft, edit: ChangeTriple) -> FactState:
    before = _current(draft, edit)
    changes: dict[str, Any] = edit.model_dump(mode="json", include=DETAILS & edit.model_fields_set)
    if "source" in changes and changes["source"] is None:
        raise InvalidInputError.from_fields({"source": "a fact needs a source; give another in its place"})
    if changes.get("end", before.fact.end) != before.fact.end:
        # The date that the old end was vouched for until says nothing about the new one.
        changes.setdefault("known_until", None)
    relation = before.fact.relation
    if edit.relation:
        relation = draft.schema.relation(edit.relation)
    elif edit.score is not None and before.fact.score is not None:
        relation = draft.schema.relation_for_score(edit.score)
    if relation != before.fact.relation:
        # The old number belongs to the old band.
        changes.setdefault("score", None)
    head = _end(draft, relation, "head", edit.head) if edit.head else before.head
    tail = _end(draft, relation, "tail", edit.tail) if edit.tail else before.tail
    after = before.with_properties(**changes)._replace(head=head, type=relation.upper(), tail=tail)
    _checked(draft, after.fact)
    if after.key != before.key and (twin := draft.twin(after)):
        raise ConflictError(
            f"The graph has {draft.describe(after.fact)} already, as {twin}. Retract this fact instead.",
            triple_id=twin,
        )
    if after != before:
        draft.edit_fact(edit.id, after)
    return draft.fact(edit.id)


def retract_triple(draft: Draft, edit: RetractTriple) -> FactState:
    before = _current(draft, edit)
    draft.edit_fact(edit.id, None)
    return before


def _current(draft: Draft, edit: ChangeTriple | RetractTriple) -> FactState:
    state = draft.fact(edit.id)
    require_match(edit.if_match, fact_etag(state), f"The fact {draft.describe(state.fact)}")
    return state


def _end(draft: Draft, relation: str, side: str, name: str) -> str:
    joined = draft.schema.relations.get(relation)
    return resolve(draft.transaction, name, getattr(joined, side, ())).id


def _checked(draft: Draft, fact: Fact) -> Fact:
    if problems := fact_problems(draft.schema, fact, draft.kind(fact.head), draft.kind(fact.tail)):
        raise InvalidInputError.from_fields(problems)
    return fact
