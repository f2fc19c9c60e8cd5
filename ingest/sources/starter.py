"""Building the starter graph from its public sources."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path

from ...core.errors import InvalidInputError
from ...core.names import name_key, slug
from ...core.progress import Progress, silent
from ...kg.datasets import Dataset, Entity, Fact
from ..tables import reading
from . import kgap, legislators, reference, scorecards, voteview
from .governors import read_governors
from .officeholders import read_officeholders
from .roster import Claim, Person, Roster, only
from .timeline import consolidate, overlaps

APPOINTMENT_SOURCE = "derived: the president on the day that the term began"
# The source does not mark acting holders, who were not appointed and seldom stay this long.
SHORTEST_APPOINTMENT = timedelta(days=180)


@dataclass(frozen=True)
class Build:
    dataset: Dataset
    # Rows of a source that name nobody in the graph.
    unmatched: list[str]


def build_starter(data: Path, previous: list[Entity], progress: Progress = silent) -> Build:
    """People keep the ids that they have in `previous`, even where a name changes or a namesake arrives."""
    snapshots = sorted(data.glob("legislators/legislators-current*.yaml"))
    if not snapshots:
        raise InvalidInputError(
            f"{data} has no legislators/legislators-current.yaml. See docs/starter-graph.md."
        )
    progress("Reading sources", 0, 2)
    roster = Roster()
    former = legislators.read_former_members(data / "legislators" / "legislators-historical.csv")
    with reading(data / "legislators"):
        members, as_of = legislators.read_members(snapshots, former)
    executives = legislators.read_executives(data / "legislators" / "executive.yaml", as_of)
    for person in (*executives, *members):
        roster.add(person)
    for president in executives:
        if in_congress := former.get(president.ids.get("bioguide", "")):
            roster.add(in_congress)
    progress("Reading sources", 1, 2)
    unmatched = [*_add_short_terms(roster, data, former)]
    _add_officeholders(roster, data, former)
    unmatched += _add_scores(roster, data)
    _rename(roster)
    parties = kgap.read_parties(data / "kgap-graph")
    for person in roster.people:
        if not person.tails("affiliated_to") and (party := parties.get(name_key(person.names[0]))):
            person.claims.append(party)
    progress("Reading sources", 2, 2)
    return Build(_dataset(roster, previous), unmatched)


def _add_short_terms(roster: Roster, data: Path, former: dict[str, Person]) -> Iterator[str]:
    sat = [
        (bioguide, number, voteview.SOURCE)
        for path in sorted(data.glob("voteview/*_members.csv"))
        for bioguide, number in voteview.read_attendance(path)
    ]
    # Those whom the snapshots and Voteview's files (114th Congress onwards) both miss.
    sat += [
        (row["bioguide"], int(row["congress"]), legislators.SOURCE) for row in reference.table("short_terms")
    ]
    for bioguide, number, source in sat:
        if person := roster.with_id("bioguide", bioguide) or (
            bioguide in former and roster.add(former[bioguide])
        ):
            person.claims.append(Claim("overlap_with", reference.congress(number), source))
        elif source == voteview.SOURCE:
            yield f"{source}: {bioguide}"


def _add_officeholders(roster: Roster, data: Path, former: dict[str, Person]) -> None:
    by_title = {
        name_key(person.ids["wikipedia"]): person for person in former.values() if "wikipedia" in person.ids
    }
    for holder in read_officeholders(data / "officeholders" / "holders21.csv"):
        known = roster.with_id("wikidata", holder.ids["wikidata"])
        # Wikidata's label for a person is the title of their Wikipedia page, unless namesakes share it.
        if not known and (member := by_title.get(name_key(holder.names[-1]))):
            known = roster.with_id("bioguide", member.ids["bioguide"]) or roster.add(member)
        roster.add(holder, same_as=known)
    _rename(roster)
    for governor in read_governors(data / "officeholders" / "openstates"):
        roster.add(governor, same_as=_known_governor(roster, governor))


def _known_governor(roster: Roster, governor: Person) -> Person | None:
    """Open States shares no id with the others: take the same term, or the same name in no other state."""
    terms = {(claim.tail, claim.start) for claim in governor.claims if claim.relation == "member_of"}
    same_term = (person for person in roster.people if any((c.tail, c.start) in terms for c in person.claims))
    states = governor.tails("from")
    return only(same_term) or roster.called(governor.names[0], lambda person: person.tails("from") <= states)


def _add_scores(roster: Roster, data: Path) -> Iterator[str]:
    for path in sorted(data.glob("scorecards/*")):
        read = (
            scorecards.read_aflcio_scorecard if path.suffix == ".csv" else scorecards.read_govtrack_scorecard
        )
        for person, name, claim in read(path, roster):
            if person:
                person.claims.append(claim)
            else:
                yield f"{claim.source}: {name}"


def _rename(roster: Roster) -> None:
    for row in reference.table("people"):
        if person := only(person for person in roster.people if row["source_name"] == person.names[0]):
            names = [row["name"] or row["source_name"], *person.names, *reference.split(row["aliases"])]
            person.names = list(dict.fromkeys(names))


def _dataset(roster: Roster, previous: list[Entity]) -> Dataset:
    entities = dict(zip(roster.people, _entities(roster.people, previous), strict=True))
    presidencies = [
        (person, claim)
        for person in roster.people
        for claim in person.claims
        if claim.tail.role == "president"
    ]
    for person in roster.people:
        terms = consolidate([claim for claim in person.claims if claim.relation == "member_of"])
        person.claims += [part for term in terms for part in overlaps(term)]
        for term in filter(_is_appointment, terms):
            for president, held in presidencies:
                if held.start and term.start and held.start <= term.start < (held.end or date.max):
                    appointment = replace(
                        term, relation="appoint", tail=entities[person], source=APPOINTMENT_SOURCE
                    )
                    president.claims.append(appointment)
    facts, tails = [], {}
    for person, entity in entities.items():
        for claim in consolidate(person.claims):
            tails[claim.tail.id] = claim.tail
            facts.append(Fact.parse(vars(claim) | {"head": entity.id, "tail": claim.tail.id}))
    return Dataset(list((tails | {entity.id: entity for entity in entities.values()}).values()), facts)


def _is_appointment(term: Claim) -> bool:
    office = reference.office(term.tail.name)
    lasted = term.start is not None and (term.end or date.max) - term.start >= SHORTEST_APPOINTMENT
    return bool(office and office.appointed and lasted)


def _entities(people: list[Person], previous: list[Entity]) -> Iterator[Entity]:
    kept = {external: entity.id for entity in previous for external in entity.external_ids}
    bearers = Counter(slug(person.names[0]) for person in people)
    taken = {entity.id for entity in previous}
    for person in people:
        external_ids = tuple(sorted(f"{scheme}:{value}" for scheme, value in person.ids.items()))
        name = person.names[0]
        aliases = [
            alias for key, alias in {name_key(n): n for n in person.names}.items() if key != name_key(name)
        ]
        places = sorted(tail.name for tail in person.tails("from")) or sorted(
            t.name for t in person.tails("member_of")
        )
        choices = [slug(f"{name} {detail}") for detail in ("", places[0], external_ids[0].replace(":", " "))]
        fresh = (choice for choice in choices[bearers[choices[0]] > 1 :] if choice not in taken)
        entity_id = next((kept[external] for external in external_ids if external in kept), None) or next(
            fresh
        )
        taken.add(entity_id)
        yield Entity(
            id=entity_id, name=name, type="person", aliases=tuple(aliases), external_ids=external_ids
        )
