"""An entity or a fact as it stands at one moment, with what imports must know of its past.

The ledger and the history store these as JSON lists, so a new field goes last and has a default.
"""

from collections.abc import Container
from typing import Any, NamedTuple

from .datasets import Entity, Fact, join_sources
from .schema import Schema
from .values import Properties, texts

DATES = ("start", "end", "known_until")
# What makes two facts the same one: head, type, tail, start, end and score.
Key = tuple[str, str, str, str | None, str | None, Any]


class EntityState(NamedTuple):
    # Without `Entity`.
    labels: list[str]
    properties: Properties

    @classmethod
    def of(cls, entity: Entity) -> EntityState:
        fields = {name: list(value) if type(value) is tuple else value for name, value in entity if value}
        del fields["type"]
        return cls([entity.type.capitalize()], fields)

    @property
    def name(self) -> str:
        return str(self.properties.get("name") or self.properties["id"])

    @property
    def names(self) -> list[str]:
        return [self.name, *self.listed("aliases")]

    def listed(self, field: str) -> list[str]:
        return texts(self.properties.get(field))

    def with_properties(self, **changes: Any) -> EntityState:
        merged = self.properties | {name: value or None for name, value in changes.items()}
        return self._replace(properties={name: value for name, value in merged.items() if value is not None})

    def entity(self, schema: Schema) -> Entity:
        """Not validated, since Browser can write what an edit could not."""
        return Entity.model_construct(
            id=self.properties["id"],
            name=self.name,
            type=schema.kind_of(self.labels),
            role=next(iter(self.listed("role")), None),
            **{field: tuple(self.listed(field)) for field in ("aliases", "external_ids", "former_ids")},  # pyright: ignore[reportArgumentType]
        )


class Notes(NamedTuple):
    """Where an entity came from, and what analysts have done to it. They outlive the entity."""

    datasets: list[str]
    # How many analysts' edits are in force.
    edits: int
    retracted: bool
    # An import that uses one of these still means this entity.
    former_names: list[str]
    # Aliases and ids that an analyst took away, which no import puts back.
    dropped: list[str]


NO_NOTES = Notes([], 0, False, [], [])


class FactState(NamedTuple):
    head: str
    # As Neo4j has it.
    type: str
    tail: str
    properties: Properties
    # The data sets that have it, each with the source that it gave.
    datasets: dict[str, str | None]
    # How many analysts' edits are in force. No import changes a fact that has one.
    edits: int

    @classmethod
    def of(cls, fact: Fact, datasets: dict[str, str | None], edits: int = 0) -> FactState:
        fields = zip(Fact._fields[3:], fact[3:], strict=True)
        properties = {name: value for name, value in fields if value is not None and value is not False}
        return cls(fact.head, fact.relation.upper(), fact.tail, properties, datasets, edits)

    @property
    def fact(self) -> Fact:
        get = self.properties.get
        start, end, known_until, source = (_text(get(name)) for name in (*DATES, "source"))
        # `member_of`, typed in lower case in Browser, is not MEMBER_OF.
        relation = self.type.lower() if self.type.isupper() else f"`{self.type}`"
        derived = get("derived") is True
        return Fact(
            self.head, relation, self.tail, start, end, known_until, get("score"), source, derived, get("id")
        )

    @property
    def key(self) -> Key:
        get = self.properties.get
        return self.head, self.type, self.tail, get("start"), get("end"), get("score")

    @property
    def visible(self) -> tuple[str, str, str, Properties]:
        return self[:4]

    def with_properties(self, **changes: Any) -> FactState:
        merged = self.properties | changes
        return self._replace(properties={name: value for name, value in merged.items() if value is not None})

    def without(self, datasets: Container[str]) -> FactState | None:
        """The fact once these data sets no longer back it, if an analyst or another data set still does."""
        others = {name: source for name, source in self.datasets.items() if name not in datasets}
        if self.edits:
            return self._replace(datasets=others)
        return (
            self._replace(datasets=others).with_properties(source=join_sources(*others.values()))
            if others
            else None
        )


class Veto(NamedTuple):
    """A fact that an analyst retracted or corrected, and that no import may bring back."""

    head: str
    type: str
    tail: str
    properties: Properties
    # Only its dates or score were wrong.
    corrected: bool


class Verdict(NamedTuple):
    """On a proposal in the review queue."""

    status: str
    by: str | None
    summary: str


class SchemaText(NamedTuple):
    text: str


class Annotation(NamedTuple):
    """A paragraph's mentions, a tuple, a rating or an article's label, as an analyst corrects it."""

    subject: str
    properties: Properties
    entities: list[str]


ANNOTATIONS = ("mention", "tuple", "rating", "label")
# The kinds of thing that a change can change. All but the last two are shown in its history.
STATES: dict[str, Any] = {
    "entity": EntityState,
    "fact": FactState,
    "proposal": Verdict,
    "schema": SchemaText,
    **dict.fromkeys(ANNOTATIONS, Annotation),
    "notes": Notes,
    "veto": Veto,
}


class Step(NamedTuple):
    """One thing before and after a change; None where it did not exist."""

    kind: str
    id: str
    before: Any
    after: Any

    @classmethod
    def load(cls, kind: str, id: str, *states: list[Any] | None) -> Step:
        return cls(kind, id, *(state and STATES[kind](*state) for state in states))

    @property
    def entities(self) -> list[str]:
        if self.kind in ("entity", "notes"):
            return [self.id]
        if self.kind in ANNOTATIONS:
            return [*self.before.entities, *self.after.entities]
        states = (self.before, self.after) if self.kind in ("fact", "veto") else ()
        return [end for state in states if state for end in (state.head, state.tail)]

    @property
    def is_shown(self) -> bool:
        if self.kind == "fact" and self.before and self.after:
            return self.before.visible != self.after.visible or self.before.edits != self.after.edits
        return self.kind not in ("notes", "veto")


def _text(value: Any) -> str | None:
    return value if value is None or type(value) is str else str(value)
