"""People as sources describe them, merged so that each is one entity."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date

from ...core.names import PersonName, may_be_called
from ...kg.datasets import Entity


@dataclass(frozen=True)
class Claim:
    """A fact about a person, as one source gives it."""

    relation: str
    tail: Entity
    source: str
    start: date | None = None
    end: date | None = None
    known_until: date | None = None
    score: float | None = None
    derived: bool = False

    def touches(self, start: date, end: date) -> bool:
        return (self.start or date.min) <= end and (self.end or date.max) >= start

    def as_of(self, day: date) -> Claim:
        """An end that was still to come when the source was made is a plan, not a fact."""
        return replace(self, end=None, known_until=day) if self.end is None or self.end > day else self


@dataclass(eq=False)
class Person:
    # The one that the news uses comes first.
    names: list[str]
    ids: dict[str, str]
    claims: list[Claim] = field(default_factory=list)
    # For someone who is in the graph already: their id there, and what it says of them.
    id: str | None = None
    known: list[Claim] = field(default_factory=list)
    # Where a file first names them, for messages.
    place: str = ""

    def all_claims(self, relation: str) -> list[Claim]:
        return [claim for claim in (*self.known, *self.claims) if claim.relation == relation]

    def tails(self, relation: str) -> set[str]:
        """Their ids."""
        return {claim.tail.id for claim in self.all_claims(relation)}

    def absorb(self, other: Person) -> None:
        self.names += [name for name in other.names if name not in self.names]
        self.ids = other.ids | self.ids
        self.claims += other.claims


class Roster:
    def __init__(self) -> None:
        self.people: list[Person] = []
        self._by_id: dict[tuple[str, str], Person] = {}
        self._by_ending: dict[str, dict[Person, None]] = defaultdict(dict)
        # Who appointed whom, and the source that says so.
        self.appointments: list[tuple[Person, Person, str]] = []
        # What the readers could not use, each with its place and the cause.
        self.bad_rows: list[str] = []
        self.left_out: list[str] = []
        # For an analyst to decide, each with the reason: people whom nobody here matches, and near matches.
        self.strangers: list[tuple[Person, str]] = []
        self.doubts: list[tuple[Person, Claim, str]] = []

    def add(self, person: Person, same_as: Person | None = None) -> Person:
        """Merge on any shared outside id. A name alone never merges two people."""
        known = same_as or next((self._by_id[key] for key in person.ids.items() if key in self._by_id), None)
        if known:
            known.absorb(person)
            return self._index(known)
        return self.enrol(person)

    def enrol(self, person: Person) -> Person:
        """As someone apart, whatever their ids."""
        self.people.append(person)
        return self._index(person)

    def rename(self, person: Person, names: list[str]) -> None:
        person.names = names
        self._index(person)

    def surnamed(self, name: str) -> list[Person]:
        """Includes everyone whose surname may be that of `name`."""
        return list(self._by_ending[_ending(name)])

    def _index(self, person: Person) -> Person:
        self._by_id |= dict.fromkeys(person.ids.items(), person)
        for name in person.names:
            self._by_ending[_ending(name)][person] = None
        return person

    def with_id(self, scheme: str, value: str) -> Person | None:
        return self._by_id.get((scheme, value))

    def all_called(self, name: str) -> list[Person]:
        return [person for person in self.surnamed(name) if may_be_called(name, person.names)]

    def called(self, name: str, fits: Callable[[Person], bool] = lambda _: True) -> Person | None:
        """The one person who fits and goes by this name."""
        return only(filter(fits, self.all_called(name)))


def _ending(name: str) -> str:
    # Letters, not words, since sources disagree on the spaces in a surname.
    return "".join(PersonName.parse(name).core)[-2:]


def only(people: Iterable[Person]) -> Person | None:
    found = list(people)
    return found[0] if len(found) == 1 else None


def everyday_name(label: str) -> str:
    """Without a Wikipedia qualifier or a lone middle initial: "Mark T. Esper" is "Mark Esper"."""
    name = re.sub(r"\s*\(.*\)$", "", label.replace("_", " ")).replace(", Jr", " Jr")
    return re.sub(r"^(\w{2,}) [A-Z]\. (?=[\w']{2})", r"\1 ", name)
