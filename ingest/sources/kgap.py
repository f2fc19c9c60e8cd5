"""The graph published with KGAP. It has no ids and no dates, and its names are lower case and damaged."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import OSA

from ...core.errors import InvalidInputError
from ...core.files import split_lines
from ...core.names import may_be_called, name_key, name_words
from ...core.people import may_be_same_person
from ...kg.datasets import Entity
from ..inputs import InputFile, reading
from . import reference
from .roster import Claim, Person, Roster, only

SOURCE = "KGAP's graph (BunsenFeng/PAR)"
PATTERNS = ("entity2id.data", "relation2id.data", "triples.data")
OFFICES = {"house": "rep", "senate": "sen", "president": "prez", "scotus": "SCOTUS"}
IDEOLOGIES = {"liberal": reference.LIBERAL, "conservative": reference.CONSERVATIVE}
CONGRESSES = {reference.congress(number).id for number in range(114, 118)}
# It stands for an empty seat, both as a person and as a state.
NOBODY = "vacant"

Triple = tuple[str, str, str]


def read_triples(files: Sequence[InputFile]) -> list[Triple]:
    """Each once, by name, and with `overlap_with` turned to run from the person."""
    named = {file.path.name.lower(): file for file in files}
    if missing := [name for name in PATTERNS if name not in named]:
        raise InvalidInputError(
            f"KGAP's graph is a folder with {', '.join(PATTERNS)}; this lacks {missing[0]}."
        )

    def lines(name: str) -> Iterator[str]:
        return filter(None, map(str.strip, split_lines(named[name].text)))

    with reading(files[0].path.parent):
        entities, relations = (
            {f"{prefix}{line.split()[-1]}": line.rsplit(maxsplit=1)[0] for line in lines(name)}
            for prefix, name in zip("er", PATTERNS, strict=False)
        )
        triples = [
            (entities[head], relations[relation].removeprefix("is_a_"), entities[tail])
            for head, relation, tail in map(str.split, lines("triples.data"))
        ]
    turned = (
        (tail, name, head) if name == "overlap_with" else (head, name, tail) for head, name, tail in triples
    )
    return [triple for triple in dict.fromkeys(turned) if NOBODY not in triple]


def read_people(triples: list[Triple]) -> dict[str, Person]:
    """By the name in the file."""
    names = [
        name
        for head, relation, tail in triples
        for name in ((head, tail) if relation == "appoint" else [head])
    ]
    people = {name: Person([_repaired(name)], {}) for name in names}
    for head, relation, tail in sorted(triples, key=lambda triple: triple[1] != "from"):
        if relation != "appoint" and (entity := _tail(relation, tail, people[head])):
            people[head].claims.append(Claim(relation, entity, SOURCE))
    return people


def add_kgap(roster: Roster, files: Sequence[InputFile]) -> dict[str, Person | None]:
    """Gives whom each of its people was mapped onto. Those who were not are the roster's strangers."""
    triples = read_triples(files)
    people = read_people(triples)
    matches = {name: _match(roster, person) for name, person in people.items()}
    for name, person in people.items():
        if known := matches[name]:
            parties = {claim.tail.id for claim in known.known if claim.relation == "affiliated_to"}
            for claim in person.claims:
                if claim.relation == "affiliated_to" and parties and claim.tail.id not in parties:
                    roster.doubts.append(
                        (known, claim, f"KGAP's {name!r} has this party, and the graph another")
                    )
                else:
                    known.claims.append(claim)
        else:
            roster.strangers.append((person, f"KGAP's {name!r} matches nobody, or more than one person"))
    for head, relation, tail in triples:
        if relation == "appoint":
            roster.appointments.append((matches[head] or people[head], matches[tail] or people[tail], SOURCE))
    return matches


def _repaired(name: str) -> str:
    """The file has a space before what was each capital: "beto o' rourke", "joe manchin i i i"."""
    name = re.sub(r"\b(Mc|(?<= )Mac|O') ", r"\1", name.title())
    return re.sub(r"\bI( I)+$", lambda numeral: numeral[0].replace(" ", ""), name)


def _tail(relation: str, name: str, person: Person) -> Entity | None:
    if relation == "from":
        return reference.state(name)
    if relation == "affiliated_to":
        return reference.party(name)
    if relation == "overlap_with":
        return reference.congress(int(name[:3])) if name[:3].isdecimal() else None
    if relation != "member_of":
        return IDEOLOGIES.get(name)
    states = [claim.tail.name for claim in person.all_claims("from")]
    office = reference.office(OFFICES.get(name_key(name), f"Governor of {' and '.join(states)}"))
    return office and office.entity


def _match(roster: Roster, theirs: Person) -> Person | None:
    """Among those who held one of its offices in its state: by name, a form of it, or what is left of it."""
    name, states, offices = theirs.names[0], theirs.tails("from"), theirs.tails("member_of")

    def fits(person: Person) -> bool:
        is_local = not (states and person.tails("from")) or states <= person.tails("from")
        return is_local and (not offices or not offices.isdisjoint(person.tails("member_of")))

    def sat_then(person: Person) -> bool:
        return not (theirs.tails("overlap_with") or CONGRESSES).isdisjoint(person.tails("overlap_with"))

    bearers = list(filter(fits, roster.surnamed(name)))
    for is_called in (may_be_called, may_be_same_person):
        if called := [person for person in bearers if is_called(name, person.names)]:
            return only(called) or only(filter(sat_then, called))
    delegation = [
        person for person in roster.people if states and states <= person.tails("from") and fits(person)
    ]
    return only(person for person in delegation if sat_then(person) and _is_damaged_form(name, person.names))


def _is_damaged_form(name: str, known_names: list[str]) -> bool:
    """Cut short ("chris van"), a surname alone, or one letter out."""
    words = name_words(name)
    return any(
        words in (known[: len(words)], known[-1:]) or OSA.distance("".join(words), "".join(known)) == 1
        for known in map(name_words, known_names)
    )
