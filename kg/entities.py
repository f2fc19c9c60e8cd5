"""Finding entities by id, name or alias."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cached_property
from typing import Any, NoReturn

from pydantic import Field
from rapidfuzz import fuzz

from ..core.dates import Day
from ..core.errors import ConflictError, InvalidInputError, NotFoundError
from ..core.names import may_be_called, name_key, name_words
from ..core.records import MAX_NAME, Record, digest
from .datasets import ids_by_scheme
from .graph import Runner
from .values import Properties, texts, to_plain

MAX_SEARCH_WORDS = 12
CANDIDATES = 5
# Out of 100. Below this a hit shares little more than a first name.
MIN_LIKENESS = 70

Row = dict[str, Any]


class EntityRef(Record):
    id: str
    name: str
    type: str


class Candidate(EntityRef):
    description: str
    external_ids: dict[str, str]


class Term(Record):
    office: str
    role: str | None
    start: str | None
    end: str | None
    known_until: str | None = Field(description="Past this day no source vouches for it.")


class Profile(EntityRef):
    aliases: tuple[str, ...]
    external_ids: dict[str, str]
    former_ids: tuple[str, ...] = Field(description="Those of the entities that were merged into it.")
    role: str | None = Field(description="For an office: what it makes its holder.")
    roles: tuple[str, ...]
    terms: tuple[Term, ...]
    states: tuple[str, ...]
    parties: tuple[str, ...]
    description: str = Field(description="Enough to tell it from a namesake.")
    etag: str = Field(description="Changes whenever the entity's own fields do.")

    @cached_property
    def ref(self) -> EntityRef:
        return EntityRef(id=self.id, name=self.name, type=self.type)

    @property
    def candidate(self) -> Candidate:
        return Candidate(**self.model_dump(include={*Candidate.model_fields}))


class ProfileQuery(Record):
    at: Day | None = Field(default=None, description="Only the offices, states and parties of this date.")


class SearchResults(Record):
    entities: list[Candidate]


def entity_etag(labels: Iterable[str], properties: Properties) -> str:
    return digest(sorted({*labels} - {"Entity"}), sorted(properties.items()))


def read_entity_rows(graph: Runner, text: str, /, **parameters: Any) -> list[Row]:
    """Run a statement that collects entities, first giving an id to any that was made without one."""
    rows = graph.rows(text, **parameters)[0][0]
    if any(not isinstance(row["id"], str) for row in rows):
        graph.run("entities/identify")
        rows = graph.rows(text, **parameters)[0][0]
    return rows


def reference(graph: Runner, row: Row) -> EntityRef:
    return EntityRef(
        id=str(row["id"]), name=str(row["name"] or row["id"]), type=graph.schema.kind_of(row["labels"])
    )


def resolve(graph: Runner, name: str, kinds: Sequence[str] = ()) -> EntityRef:
    """The one entity that `name` means. An id beats a name, which beats an alias.

    Given `kinds`, an entity of another kind is meant only where none of them goes by the name.
    """
    name = _checked(name)

    def wanted(rows: list[Row]) -> list[Row]:
        return [row for row in rows if not kinds or graph.schema.kind_of(row["labels"]) in kinds]

    exact = read_entity_rows(graph, graph.cypher("entities/exact"), name=name)
    exact = [row for row in exact if row["id"] == name] or exact or with_other_id(graph, name)
    matches, alike = wanted(exact), []
    if not matches:
        alike = _search_rows(graph, name)
        matches = _equivalent(name, wanted(alike)) or exact or _equivalent(name, alike)
    if len(matches) == 1:
        return reference(graph, matches[0])
    if matches:
        refuse_namesakes(
            graph,
            f"{len(matches)} entities are called {name!r}. Ask again with the id of the one you mean.",
            [row["id"] for row in matches],
        )
    found = candidates(graph, [id for id, _ in _most_alike(name, alike)[:CANDIDATES]])
    advice = "Try one of the candidates." if found else "Check the spelling, or try the surname alone."
    raise NotFoundError(
        f"No entity is called {name!r}. {advice}", candidates=[candidate.model_dump() for candidate in found]
    )


def refuse_namesakes(graph: Runner, message: str, ids: Iterable[str]) -> NoReturn:
    raise ConflictError(message, candidates=[found.model_dump() for found in candidates(graph, sorted(ids))])


def called(graph: Runner, name: str, kind: str) -> list[str]:
    """The ids of all entities of one kind that go by `name`."""
    rows = [row for row in _search_rows(graph, name) if graph.schema.kind_of(row["labels"]) == kind]
    return [row["id"] for row in _equivalent(name, rows)]


def with_other_id(graph: Runner, other_id: str) -> list[Row]:
    """Those that had this id before a merge, or that have it elsewhere, as in `bioguide:C001098`."""
    phrase = re.sub(r'(["\\])', r"\\\1", other_id)
    return read_entity_rows(graph, graph.cypher("entities/by_other_id"), name=other_id, lucene=f'"{phrase}"')


def best_named[T](
    name: str, known: Iterable[T], names: Callable[[T], Sequence[str]], is_person: Callable[[T], bool]
) -> list[T]:
    """Those called `name`, or else those with that alias, or else the people whom it may mean."""
    key, named = name_key(name), [(item, names(item)) for item in known]
    return (
        [item for item, spellings in named if spellings[:1] == [name]]
        or [item for item, spellings in named if key and key in map(name_key, spellings[:1])]
        or [item for item, spellings in named if key and key in map(name_key, spellings)]
        or [item for item, spellings in named if is_person(item) and may_be_called(name, spellings)]
    )


def search(graph: Runner, text: str, limit: int, kinds: Sequence[str] = ()) -> list[Candidate]:
    return candidates(graph, [id for id, _ in ranked(graph, text, kinds)[:limit]])


def ranked(graph: Runner, text: str, kinds: Sequence[str] = ()) -> list[tuple[str, float]]:
    """The ids of entities whose names resemble `text` or start with it, best first, scored out of 100."""
    text = _checked(text, field="q")
    rows = [
        row for row in _search_rows(graph, text) if not kinds or graph.schema.kind_of(row["labels"]) in kinds
    ]
    return _most_alike(text, rows)


def candidates(graph: Runner, ids: list[str]) -> list[Candidate]:
    return [profile.candidate for profile in profiles(graph, ids)]


def get_profile(graph: Runner, name: str, query: ProfileQuery) -> Profile:
    found = profiles(graph, [resolve(graph, name).id], query.at)
    if not found:
        raise NotFoundError(f"{name!r} has just been merged or retracted.")
    return found[0]


def profiles(graph: Runner, ids: list[str] | None = None, at: date | None = None) -> list[Profile]:
    """The entities with these ids, in that order, or all of them."""
    return [profile_of(graph, row) for row in profile_rows(graph, ids, at)]


def profile_rows(graph: Runner, ids: list[str] | None = None, at: date | None = None) -> list[Row]:
    return read_entity_rows(graph, graph.cypher("entities/profiles"), ids=ids, at=at and at.isoformat())


def profile_of(graph: Runner, row: Row) -> Profile:
    ref, properties = reference(graph, row), row["properties"]
    facts = sorted(row["facts"], key=lambda fact: (fact[4] or "", fact[1]))
    terms = [
        Term(office=name, role=role and str(role), start=start, end=end, known_until=known_until)
        for relation, name, is_organization, role, start, end, known_until in facts
        if relation == "MEMBER_OF" and not is_organization
    ]
    states, parties = (
        tuple(sorted({name for relation, name, *_ in facts if relation == wanted}))
        for wanted in ("FROM", "AFFILIATED_TO")
    )
    # Another schema has other relations, and any of them is better than nothing.
    details = [*map(_with_years, terms), *states, *parties] or [name for _, name, *_ in facts[:CANDIDATES]]
    return Profile(
        **ref.model_dump(),
        aliases=tuple(texts(properties.get("aliases"))),
        external_ids=ids_by_scheme(texts(properties.get("external_ids"))),
        former_ids=tuple(texts(properties.get("former_ids"))),
        role=next(iter(texts(properties.get("role"))), None),
        roles=tuple(dict.fromkeys(term.role for term in terms if term.role)),
        terms=tuple(terms),
        states=states,
        parties=parties,
        description=", ".join(dict.fromkeys(details)) or ref.type,
        etag=entity_etag(row["labels"], to_plain(properties)),
    )


def _with_years(term: Term) -> str:
    last = (term.end or "")[:4] or (f"{term.known_until[:4]} or later" if term.known_until else "")
    return f"{term.office} {term.start[:4]}–{last}" if term.start else term.office


def _names(row: Row) -> list[str]:
    return texts(row["name"]) + texts(row["aliases"])


def _checked(name: str, field: str = "name") -> str:
    name = name.encode(errors="replace").decode().strip()
    if not 0 < len(name) <= MAX_NAME:
        raise InvalidInputError.from_fields({field: f"give between 1 and {MAX_NAME} characters"})
    return name


def _search_rows(graph: Runner, text: str) -> list[Row]:
    # Lucene parses even a parameter, so it gets bare lower-case words and one harmless quoted phrase.
    words = name_words(text)[:MAX_SEARCH_WORDS]
    if not words:
        return []
    phrase = re.sub(r"[^\w.'’]+", " ", text)
    terms = [f'"{phrase}"^4', *words, *(f"{word}~" for word in words if len(word) > 3), f"{words[-1]}*"]
    return read_entity_rows(graph, graph.cypher("entities/search"), lucene=" ".join(terms))


def _equivalent(name: str, rows: list[Row]) -> list[Row]:
    return best_named(name, rows, _names, lambda row: "Person" in row["labels"])


def _most_alike(text: str, rows: list[Row]) -> list[tuple[str, float]]:
    asked = " ".join(name_words(text))

    def likeness(row: Row) -> float:
        names = (" ".join(name_words(name)) for name in _names(row))
        # However long a name is, its start finds it.
        return max(
            (max(fuzz.WRatio(asked, name), MIN_LIKENESS * (f" {asked}" in f" {name}")) for name in names),
            default=0,
        )

    # Among equals, "Warren" is a surname before it is a given name.
    rows = sorted(rows, key=lambda row: name_words(str(row["name"]))[-1:] != name_words(text))
    scores = ((row["id"], score) for row in rows if (score := likeness(row)) >= MIN_LIKENESS)
    return sorted(scores, key=lambda pair: -pair[1])
