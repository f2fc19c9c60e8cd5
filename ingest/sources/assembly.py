"""From a roster's people and claims to a data set, with the facts that follow from their dates."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from ...core.names import name_key, slug
from ...kg.datasets import Dataset, Entity, Fact, ids_as_texts
from ...kg.editing.entity_edits import fresh_id
from . import reference
from .roster import Claim, Person, Roster
from .timeline import consolidate, overlaps

APPOINTMENT_SOURCE = "derived: the president on the day that the term began"
AGENCY_SOURCE = "derived: holds the office that leads it"
# The sources do not mark acting holders, who were not appointed and seldom stay this long.
SHORTEST_APPOINTMENT = timedelta(days=180)


def assemble(roster: Roster, since: date, previous: Sequence[Entity] = ()) -> Dataset:
    """People keep the ids that they have in `previous`, even where a name changes or a namesake arrives."""
    entities = dict(zip(roster.people, _entities(roster.people, previous), strict=True))
    presidencies = [
        (person, term)
        for person in roster.people
        for term in person.all_claims("member_of")
        if term.tail.role == "president"
    ]
    for person in roster.people:
        for term in consolidate([claim for claim in person.claims if claim.relation == "member_of"]):
            office = reference.office(term.tail.name)
            person.claims += overlaps(term, since)
            if office and office.agency:
                person.claims.append(replace(term, tail=office.agency, source=AGENCY_SOURCE, derived=True))
            if office and office.appointed and (president := _appointer(term, presidencies)):
                appointment = replace(
                    term, relation="appoint", tail=entities[person], source=APPOINTMENT_SOURCE, derived=True
                )
                president.claims.append(appointment)
    for president, appointee, source in roster.appointments:
        if appointee in entities:
            president.claims.append(Claim("appoint", entities[appointee], source))
    facts, tails = [], {}
    for person, entity in entities.items():
        for claim in consolidate(person.claims):
            tails[claim.tail.id] = claim.tail
            facts.append(fact_of(entity.id, claim))
    people = {
        entity.id: entity
        for person, entity in entities.items()
        if person.claims or not person.id or entity.id in tails
    }
    fixed = {person.id for person in roster.people}
    return Dataset(list((tails | people).values()), facts, (tails | people).keys() - fixed)


def fact_of(head: str, claim: Claim) -> Fact:
    start, end, known_until = (day and day.isoformat() for day in (claim.start, claim.end, claim.known_until))
    return Fact(
        head, claim.relation, claim.tail.id, start, end, known_until, claim.score, claim.source, claim.derived
    )


def _appointer(term: Claim, presidencies: list[tuple[Person, Claim]]) -> Person | None:
    """Nobody where no source vouches for who was president that day."""
    if term.start is None or (term.end or date.max) - term.start < SHORTEST_APPOINTMENT:
        return None
    in_office = [
        (held.start, person)
        for person, held in presidencies
        if held.start
        and held.start <= term.start <= (held.end or held.known_until or date.max)
        and term.start != held.end
    ]
    return max(in_office, key=lambda found: found[0])[1] if in_office else None


def _entities(people: list[Person], previous: Sequence[Entity]) -> Iterator[Entity]:
    kept = {external: entity.id for entity in previous for external in entity.external_ids}
    bearers = Counter(slug(person.names[0]) for person in people)
    taken = {*(entity.id for entity in previous), *(person.id for person in people)}
    taken |= {claim.tail.id for person in people for claim in person.claims}
    for person in people:
        external_ids, name = tuple(ids_as_texts(person.ids)), person.names[0]
        aliases = [
            alias for key, alias in {name_key(n): n for n in person.names}.items() if key != name_key(name)
        ]
        places = [
            claim.tail.name
            for relation in ("from", "member_of")
            for claim in sorted(person.all_claims(relation), key=lambda claim: claim.tail.name)
        ]
        label = f"{name} {places[0]}" if places and (bearers[slug(name)] > 1 or slug(name) in taken) else name
        id = (
            person.id
            or next(filter(None, map(kept.get, external_ids)), None)
            or fresh_id(label, taken.__contains__)
        )
        taken.add(id)
        yield Entity.parse(
            {"id": id, "name": name, "type": "person", "aliases": aliases, "external_ids": external_ids}
        )
