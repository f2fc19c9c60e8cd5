"""Reading a source against the people whom the graph has already."""

from datetime import date

from ...kg.datasets import Entity, Fact, ids_by_scheme
from ...kg.editing.edits import AddEntity, AddTriple
from ...kg.importing.directory import Directory
from ...kg.importing.run import Incoming
from ...kg.review import Suggestion
from ...kg.rules import is_iso_date
from ...kg.triples import describe
from .assembly import assemble, fact_of
from .roster import Claim, Person, Roster


def roster_of(directory: Directory) -> Roster:
    draft, roster = directory.draft, Roster()
    entities = {id: state.entity(draft.schema) for id, state in draft.entities.current.items()}
    people = [entity for entity in entities.values() if entity.type == "person"]
    draft.load_facts(entity.id for entity in people)
    for entity in people:
        facts = (state.fact for state in draft.facts.by_head[entity.id].values())
        known = [_claim(fact, entities[fact.tail]) for fact in facts]
        roster.enrol(
            Person([entity.name, *entity.aliases], ids_by_scheme(entity.external_ids), [], entity.id, known)
        )
    return roster


def incoming_from(roster: Roster, directory: Directory, since: date, add_unknown: bool = False) -> Incoming:
    for person, reason in roster.strangers:
        roster.enrol(person) if add_unknown else roster.left_out.append(reason)
    dataset = assemble(roster, since)
    # A proposal can point only to what the graph will have.
    tails = {*directory.draft.entities.current, *(entity.id for entity in dataset.entities)}
    strangers = [] if add_unknown else roster.strangers
    suggestions = [
        _new_person(directory.new_id(person.names[0]), person, reason, tails) for person, reason in strangers
    ]
    for person, claim, reason in roster.doubts:
        for edit in _edits(str(person.id), [claim], tails):
            fact = fact_of(edit.head, claim)
            summary = f"add {describe(fact, person.names[0], claim.tail.name)}"
            suggestions.append(Suggestion("fact", [fact.natural_id], summary, reason, [edit], [edit.head]))
    return Incoming(dataset, True, roster.bad_rows, roster.left_out, suggestions=suggestions)


def ideology_in(directory: Directory, name: str) -> Entity | None:
    found = directory.named(name, ["ideology"])
    state = directory.draft.entities.get(found[0]) if len(found) == 1 else None
    return state and state.entity(directory.schema)


def _claim(fact: Fact, tail: Entity) -> Claim:
    start, end = (
        date.fromisoformat(day) if day and is_iso_date(day) else None for day in (fact.start, fact.end)
    )
    known_until = date.fromisoformat(day) if (day := fact.known_until) and is_iso_date(day) else None
    return Claim(fact.relation, tail, fact.source or "", start, end, known_until)


def _new_person(id: str, person: Person, reason: str, tails: set[str]) -> Suggestion:
    name = person.names[0]
    entity = AddEntity.parse(
        {"name": name, "type": "person", "id": id, "external_ids": person.ids, "namesake": True}
    )
    details = ", ".join(
        claim.tail.name
        for relation in ("member_of", "from", "affiliated_to")
        for claim in person.all_claims(relation)
    )
    edits = [entity, *_edits(id, person.claims, tails)]
    return Suggestion("entity", [person.ids or name], f"add the person {name} ({details})", reason, edits, [])


def _edits(head: str, claims: list[Claim], tails: set[str]) -> list[AddTriple]:
    return [AddTriple.of(fact_of(head, claim)) for claim in claims if claim.tail.id in tails]
