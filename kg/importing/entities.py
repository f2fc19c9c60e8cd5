"""An import's entities: new ones are added, and known ones only gain names and ids."""

from collections.abc import Iterable

from ...core.names import name_key
from ..datasets import Entity, ids_as_texts, ids_by_scheme
from ..editing.draft import Draft
from ..states import NO_NOTES, EntityState, Notes


def import_entity(draft: Draft, id: str, entity: Entity, dataset: str, replace: bool) -> None:
    before, notes = draft.entities.get(id), draft.notes_on(id)
    if notes.retracted:
        return
    incoming = EntityState.of(entity).with_properties(id=id)
    if before is None:
        after = incoming
    elif replace and notes.datasets == [dataset] and not notes.edits and before.labels == incoming.labels:
        after = incoming
        if after.name != before.name:
            notes = notes._replace(former_names=[*notes.former_names, before.name])
    else:
        after = _enriched(before, incoming, notes)
    if after != before:
        draft.entities.put(id, after)
        draft.notes.put(id, notes._replace(datasets=list(dict.fromkeys([*notes.datasets, dataset]))))


def retire_entities(draft: Draft, dataset: str, still_there: Iterable[str]) -> None:
    """Those that only this data set had, unless an analyst has touched them or a fact still needs them."""
    owned = {
        id
        for id, notes in draft.notes.current.items()
        if dataset in notes.datasets and draft.entities.get(id)
    }
    dropped = owned.difference(still_there)
    for id in sorted(dropped - draft.in_facts(dropped)):
        notes = draft.notes_on(id)
        notes = notes._replace(datasets=[name for name in notes.datasets if name != dataset])
        if not (notes.datasets or notes.edits):
            draft.entities.put(id, None)
            notes = NO_NOTES
        draft.notes.put(id, None if notes == NO_NOTES else notes)


def _enriched(known: EntityState, incoming: EntityState, notes: Notes) -> EntityState:
    unwanted = {name_key(name) or name for name in (*known.names, *notes.dropped, *notes.former_names)}
    aliases = {key: name for name in incoming.names if (key := name_key(name) or name) not in unwanted}
    known_ids = ids_by_scheme(known.listed("external_ids"))
    ids = ids_by_scheme([id for id in incoming.listed("external_ids") if id not in notes.dropped]) | known_ids
    changes = {
        "aliases": [*known.listed("aliases"), *aliases.values()] if aliases else None,
        "external_ids": ids_as_texts(ids) if ids != known_ids else None,
        "role": None if notes.edits or "role" in known.properties else incoming.properties.get("role"),
    }
    return known.with_properties(**{name: value for name, value in changes.items() if value})
