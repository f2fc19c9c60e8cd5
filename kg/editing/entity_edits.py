"""Adding, changing and retracting one entity."""

from collections.abc import Callable, Iterable
from itertools import count

from ...core.errors import ConflictError, InvalidInputError
from ...core.names import slug
from ...core.records import digest
from ..datasets import Entity, ids_as_texts, ids_by_scheme
from ..entities import called, entity_etag, refuse_namesakes, resolve, with_other_id
from ..rules import a_kind, fact_problems
from ..states import EntityState
from .draft import Draft
from .edits import AddEntity, ChangeEntity, Merge, RetractEntity
from .preconditions import require_match

MAX_SLUG = 80


def add_entity(draft: Draft, edit: AddEntity) -> str:
    kind = draft.schema.kind(edit.type)
    if not edit.namesake and (known := called(draft.transaction, edit.name, kind)):
        if edit.unless_known and len(known) == 1:
            return known[0]
        problem = f"The graph has {a_kind(kind)} called {edit.name!r}. If this is another, say `namesake`."
        refuse_namesakes(draft.transaction, problem, known)

    def is_taken(id: str) -> bool:
        return bool(draft.successor(id) or draft.notes_on(id).retracted)

    if edit.id and is_taken(edit.id):
        raise ConflictError(f"The id {edit.id!r} is, or was, another entity's. Choose another, or give none.")
    entity = Entity(
        id=edit.id or fresh_id(edit.name, is_taken),
        name=edit.name,
        type=kind,
        aliases=tuple(distinct_aliases(edit.name, edit.aliases)),
        external_ids=tuple(ids_as_texts(edit.external_ids)),
        role=edit.role,
    )
    _require_unused(draft, entity.external_ids)
    draft.edit_entity(entity.id, EntityState.of(entity))
    return entity.id


def change_entity(draft: Draft, edit: ChangeEntity) -> str:
    id, before = current_entity(draft, edit)
    name = edit.name or before.name
    aliases = [*(before.names if edit.aliases is None else edit.aliases), *edit.add_aliases]
    known_ids = before.listed("external_ids")
    ids = (
        ids_by_scheme(known_ids) if edit.external_ids is None else edit.external_ids
    ) | edit.add_external_ids
    for field, known in (("remove_aliases", aliases), ("remove_external_ids", ids)):
        if unknown := [value for value in getattr(edit, field) if value not in known]:
            raise InvalidInputError.from_fields({field: f"{before.name} has no {unknown[0]!r}"})
    external_ids = ids_as_texts(
        {key: value for key, value in ids.items() if key not in edit.remove_external_ids}
    )
    _require_unused(draft, set(external_ids) - set(known_ids))
    after = before.with_properties(
        name=name,
        aliases=distinct_aliases(name, (alias for alias in aliases if alias not in edit.remove_aliases)),
        external_ids=external_ids,
        **edit.model_dump(include={"role"} & edit.model_fields_set),
    )
    if edit.type and (kind := draft.schema.kind(edit.type)) != draft.kind(id):
        _require_facts_fit(draft, id, kind)
        others = [label for label in before.labels if label.lower() not in draft.schema.kinds]
        after = after._replace(labels=sorted([*others, kind.capitalize()]))
    if after != before:
        draft.edit_entity(id, after)
    return id


def retract_entity(draft: Draft, edit: RetractEntity) -> str:
    id, state = current_entity(draft, edit)
    facts = draft.facts_around([id])
    if facts and not edit.with_facts:
        raise ConflictError(
            f"{state.name} is in {len(facts)} of the graph's facts. To retract those too, say `with_facts`.",
            facts=len(facts),
        )
    for fact_id in facts:
        draft.edit_fact(fact_id, None)
    draft.edit_entity(id, None)
    return id


def current_entity(draft: Draft, edit: ChangeEntity | RetractEntity | Merge) -> tuple[str, EntityState]:
    id = resolve(draft.transaction, edit.entity).id
    state = draft.entity(id)
    require_match(edit.if_match, entity_etag(*state), state.name)
    return id, state


def fresh_id(name: str, is_taken: Callable[[str], bool]) -> str:
    # A name in another script has no slug.
    stem = slug(name)[:MAX_SLUG].rstrip("-") or f"entity-{digest(name)[:8]}"
    choices = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(choice for choice in choices if not is_taken(choice))


def distinct_aliases(name: str, aliases: Iterable[str]) -> list[str]:
    return [alias for alias in dict.fromkeys(aliases) if alias != name]


def _require_unused(draft: Draft, external_ids: Iterable[str]) -> None:
    for external_id in external_ids:
        if owners := [row["id"] for row in with_other_id(draft.transaction, external_id)]:
            problem = f"Another entity has the id {external_id}. If they are the same, merge them."
            refuse_namesakes(draft.transaction, problem, owners)


def _require_facts_fit(draft: Draft, id: str, kind: str) -> None:
    for state in draft.facts_around([id]).values():
        kinds = (kind if end == id else draft.kind(end) for end in (state.head, state.tail))
        problems = fact_problems(draft.schema, state.fact, *kinds)
        if problem := problems.get("head" if state.head == id else "tail"):
            raise InvalidInputError.from_fields(
                {"type": f"{draft.describe(state.fact)} would break: {problem}"}
            )
