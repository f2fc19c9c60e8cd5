"""People as sources describe them, merged so that each is one entity."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date

from ...core.names import may_be_called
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

    def as_of(self, day: date) -> "Claim":
        """An end that was still to come when the source was made is a plan, not a fact."""
        return replace(self, end=None, known_until=day) if self.end is None or self.end > day else self


@dataclass(eq=False)
class Person:
    # The one that the news uses comes first.
    names: list[str]
    ids: dict[str, str]
    claims: list[Claim] = field(default_factory=list)

    def tails(self, relation: str) -> set[Entity]:
        return {claim.tail for claim in self.claims if claim.relation == relation}

    def absorb(self, other: "Person") -> None:
        self.names += [name for name in other.names if name not in self.names]
        self.ids = other.ids | self.ids
        self.claims += other.claims


class Roster:
    def __init__(self) -> None:
        self.people: list[Person] = []
        self._by_id: dict[tuple[str, str], Person] = {}

    def add(self, person: Person, same_as: Person | None = None) -> Person:
        """Merge on any shared outside id. A name alone never merges two people."""
        known = same_as or next((self._by_id[key] for key in person.ids.items() if key in self._by_id), None)
        if known:
            known.absorb(person)
        else:
            self.people.append(known := person)
        self._by_id |= dict.fromkeys(known.ids.items(), known)
        return known

    def with_id(self, scheme: str, value: str) -> Person | None:
        return self._by_id.get((scheme, value))

    def called(self, name: str, fits: Callable[[Person], bool] = lambda _: True) -> Person | None:
        """The one person who fits and goes by this name."""
        return only(person for person in self.people if fits(person) and may_be_called(name, person.names))


def only(people: Iterable[Person]) -> Person | None:
    found = list(people)
    return found[0] if len(found) == 1 else None


def everyday_name(label: str) -> str:
    """Without a Wikipedia qualifier or a lone middle initial: "Mark T. Esper" is "Mark Esper"."""
    name = re.sub(r"\s*\(.*\)$", "", label.replace("_", " ")).replace(", Jr", " Jr")
    return re.sub(r"^(\w{2,}) [A-Z]\. (?=[\w']{2})", r"\1 ", name)
