"""Merging two entities that are the same one."""

from ...core.errors import InvalidInputError
from ..datasets import are_told_apart, ids_as_texts, ids_by_scheme, join_sources
from ..entities import refuse_namesakes, resolve
from ..rules import a_kind
from ..states import EntityState, FactState, Notes
from .draft import Draft
from .edits import Merge
from .entity_edits import current_entity, distinct_aliases


def merge(draft: Draft, edit: Merge) -> str:
    """`into` keeps its id and name, and gains the other's facts, mentions, names and ids."""
    old, duplicate = current_entity(draft, edit)
    new = resolve(draft.transaction, edit.into, [draft.kind(old)]).id
    _require_mergeable(draft, old, new)

    def moved(id: str) -> str:
        return new if id == old else id

    draft.load_facts([new])
    for id, state in draft.facts_around([old]).items():
        after = state._replace(head=moved(state.head), tail=moved(state.tail))
        if twin := draft.twin(after):
            draft.facts.put(twin, folded(draft.fact(twin), after))
        # A fact between the two would now join an entity to itself.
        draft.facts.put(id, None if twin or {state.head, state.tail} == {old, new} else after)
    for id, veto in list(draft.vetoes.by_head[old].items()):
        draft.vetoes.put(id, veto._replace(head=new))
    draft.notes.put(new, _joined_notes(draft.notes_on(new), draft.notes_on(old)))
    draft.edit_entity(new, _joined(draft.entity(new), duplicate))
    draft.entities.put(old, None)
    return new


def folded(kept: FactState, other: FactState) -> FactState:
    """One fact with the sources and backing of two that say the same."""
    source = join_sources(kept.fact.source, other.fact.source)
    return kept._replace(
        properties=other.properties | kept.properties,
        datasets={
            name: join_sources(kept.datasets.get(name), other.datasets.get(name))
            for name in kept.datasets | other.datasets
        },
        edits=kept.edits + other.edits,
    ).with_properties(source=source)


def _require_mergeable(draft: Draft, old: str, new: str) -> None:
    if old == new:
        raise InvalidInputError.from_fields({"into": f"both names mean the one entity {new}"})
    if draft.kind(old) not in (draft.kind(new), "entity"):
        problem = (
            f"{draft.name(old)} is {a_kind(draft.kind(old))}, and {draft.name(new)} {a_kind(draft.kind(new))}"
        )
        raise InvalidInputError.from_fields({"into": problem})
    if are_told_apart(*(draft.entity(id).listed("external_ids") for id in (old, new))):
        problem = (
            "Their outside ids say that these are two different entities. Correct those first if they "
            "are wrong."
        )
        refuse_namesakes(draft.transaction, problem, [old, new])


def _joined(kept: EntityState, other: EntityState) -> EntityState:
    ids = ids_by_scheme([*other.listed("external_ids"), *kept.listed("external_ids")])
    former_ids = [*kept.listed("former_ids"), *other.listed("former_ids"), other.properties["id"]]
    return kept._replace(properties=other.properties | kept.properties).with_properties(
        aliases=distinct_aliases(kept.name, [*kept.names, *other.names]),
        external_ids=ids_as_texts(ids),
        former_ids=former_ids,
    )


def _joined_notes(kept: Notes, other: Notes) -> Notes:
    return kept._replace(
        former_names=list(dict.fromkeys(kept.former_names + other.former_names)),
        dropped=list(dict.fromkeys(kept.dropped + other.dropped)),
    )
