"""Finding entities by id, name or alias."""

import re
from functools import cached_property
from typing import Any

from rapidfuzz import fuzz

from ..core.errors import ConflictError, InvalidInputError, NotFoundError
from ..core.names import may_be_called, name_key, name_words
from ..core.records import Record
from .graph import Graph

MAX_NAME_LENGTH = 300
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


class Term(Record):
    office: str
    role: str | None
    start: str | None
    end: str | None


class Profile(EntityRef):
    aliases: tuple[str, ...]
    external_ids: dict[str, str]
    roles: tuple[str, ...]
    terms: tuple[Term, ...]
    states: tuple[str, ...]
    parties: tuple[str, ...]

    @cached_property
    def ref(self) -> EntityRef:
        return EntityRef(id=self.id, name=self.name, type=self.type)

    @property
    def candidate(self) -> Candidate:
        offices = dict.fromkeys(term.office for term in self.terms)
        description = ", ".join([*offices, *self.states, *self.parties]) or self.type
        return Candidate(id=self.id, name=self.name, type=self.type, description=description)


def read_entity_rows(graph: Graph, text: str, /, **parameters: Any) -> list[Row]:
    """Run a statement that collects entities, first giving an id to any that was made without one."""
    rows = graph.rows(text, **parameters)[0][0]
    if any(row["id"] is None for row in rows):
        graph.rows(graph.cypher("entities/identify"))
        rows = graph.rows(text, **parameters)[0][0]
    return rows


def reference(graph: Graph, row: Row) -> EntityRef:
    return EntityRef(
        id=str(row["id"]), name=str(row["name"] or row["id"]), type=graph.schema.kind_of(row["labels"])
    )


def resolve(graph: Graph, name: str) -> EntityRef:
    """The one entity that `name` means. An id beats a name, which beats an alias."""
    name = _checked(name)
    rows = read_entity_rows(graph, graph.cypher("entities/exact"), name=name)
    matches = [row for row in rows if row["id"] == name] or rows
    if not matches:
        rows = _search_rows(graph, name)
        matches = _equivalent(name, rows)
    if len(matches) == 1:
        return reference(graph, matches[0])
    if matches:
        candidates = _candidates(graph, sorted(matches, key=lambda row: str(row["id"])))
        raise ConflictError(
            f"{len(matches)} entities are called {name!r}. Ask again with the id of the one you mean.",
            candidates=[candidate.model_dump() for candidate in candidates],
        )
    candidates = _candidates(graph, _most_alike(name, rows)[:CANDIDATES])
    advice = "Try one of the candidates." if candidates else "Check the spelling, or try the surname alone."
    raise NotFoundError(
        f"No entity is called {name!r}. {advice}",
        candidates=[candidate.model_dump() for candidate in candidates],
    )


def search(graph: Graph, text: str, limit: int) -> list[Candidate]:
    """Entities whose names resemble `text` or start with it, best first."""
    text = _checked(text, field="q")
    return _candidates(graph, _most_alike(text, _search_rows(graph, text))[:limit])


def profiles(graph: Graph, ids: list[str] | None = None) -> list[Profile]:
    """The entities with these ids, in that order, or all of them."""
    return [profile_of(graph, row) for row in profile_rows(graph, ids)]


def profile_rows(graph: Graph, ids: list[str] | None = None) -> list[Row]:
    return read_entity_rows(graph, graph.cypher("entities/profiles"), ids=ids)


def profile_of(graph: Graph, row: Row) -> Profile:
    terms = sorted((Term(**term) for term in row["terms"]), key=lambda term: (term.start or "", term.office))
    return Profile(
        **reference(graph, row).model_dump(),
        aliases=_texts(row["aliases"]),
        external_ids={
            scheme: value
            for scheme, _, value in (text.partition(":") for text in _texts(row["external_ids"]))
        },
        roles=tuple(dict.fromkeys(term.role for term in terms if term.role)),
        terms=tuple(terms),
        states=tuple(sorted(set(_texts(row["states"])))),
        parties=tuple(sorted(set(_texts(row["parties"])))),
    )


def _texts(value: Any) -> tuple[str, ...]:
    # Browser enforces no types, so a list of names may be missing or a single string.
    return tuple(str(item) for item in (value if isinstance(value, list) else [value]) if item is not None)


def _names(row: Row) -> tuple[str, ...]:
    return _texts(row["name"]) + _texts(row["aliases"])


def _checked(name: str, field: str = "name") -> str:
    name = name.encode(errors="replace").decode().strip()
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InvalidInputError.from_fields({field: f"give between 1 and {MAX_NAME_LENGTH} characters"})
    return name


def _search_rows(graph: Graph, text: str) -> list[Row]:
    # Lucene parses even a parameter, so it gets bare lower-case words and one harmless quoted phrase.
    words = name_words(text)[:MAX_SEARCH_WORDS]
    if not words:
        return []
    phrase = re.sub(r"[^\w.'’]+", " ", text)
    terms = [f'"{phrase}"^4', *words, *(f"{word}~" for word in words if len(word) > 3), f"{words[-1]}*"]
    return read_entity_rows(graph, graph.cypher("entities/search"), lucene=" ".join(terms))


def _equivalent(name: str, rows: list[Row]) -> list[Row]:
    key = name_key(name)
    return (
        [row for row in rows if name_key(str(row["name"])) == key]
        or [row for row in rows if key in map(name_key, _names(row))]
        or [row for row in rows if "Person" in row["labels"] and may_be_called(name, _names(row))]
    )


def _most_alike(text: str, rows: list[Row]) -> list[Row]:
    asked = " ".join(name_words(text))

    def likeness(row: Row) -> float:
        return max((fuzz.WRatio(asked, " ".join(name_words(name))) for name in _names(row)), default=0)

    return sorted((row for row in rows if likeness(row) >= MIN_LIKENESS), key=likeness, reverse=True)


def _candidates(graph: Graph, rows: list[Row]) -> list[Candidate]:
    return [profile.candidate for profile in profiles(graph, [row["id"] for row in rows])]
