"""The kinds of entity, and the relations that join them."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, FiniteFloat, StringConstraints, model_validator

from ..core.errors import InvalidInputError
from ..core.records import Record

# These become labels and relationship types in the text of Cypher statements.
Identifier = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]{0,63}$")]
Kinds = Annotated[tuple[Identifier, ...], Field(min_length=1, max_length=200)]
# The labels of the product's own nodes.
RESERVED_KINDS = frozenset(
    {"article", "change", "corpus", "creator", "entity", "feed", "label", "ledger", "outlet", "paragraph"}
    | {"embedding", "prediction", "proposal", "retracted", "store", "topic", "tuple"}
)


class Relation(Record):
    head: Kinds
    tail: Kinds
    min_score: FiniteFloat | None = None


class Schema(Record):
    kinds: Kinds
    relations: dict[Identifier, Relation] = Field(min_length=1, max_length=200)
    max_score: FiniteFloat = 100

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if reserved := RESERVED_KINDS.intersection(self.kinds):
            raise ValueError(f"the kind {min(reserved)!r} is the name of one of Politigraph's own labels")
        for name, relation in self.relations.items():
            if unknown := {*relation.head, *relation.tail} - {*self.kinds}:
                raise ValueError(f"the relation {name} joins {min(unknown)!r}, which is not among the kinds")
        floors = [floor for floor, _ in self.bands]
        if len(set(floors)) < len(floors) or any(floor > self.max_score for floor in floors):
            raise ValueError("each min_score must be different, and none above max_score")
        return self

    @cached_property
    def bands(self) -> list[tuple[float, str]]:
        """Each scoreboard relation after its lowest score, highest first."""
        scored = (
            (band.min_score, name) for name, band in self.relations.items() if band.min_score is not None
        )
        return sorted(scored, reverse=True)

    @cached_property
    def all_types(self) -> str:
        return self.types(self.relations)

    def types(self, relations: Iterable[str]) -> str:
        """The Cypher pattern for some relations: `FROM|MEMBER_OF`."""
        return "|".join(sorted({self.relation(name).upper() for name in relations}))

    def relation(self, spelling: str) -> str:
        """ "Member of" is `member_of`."""
        return self._known("relation", spelling, self.relations)

    def kind(self, spelling: str) -> str:
        return self._known("type", spelling, self.kinds)

    def kind_of(self, labels: Iterable[str]) -> str:
        return next((label.lower() for label in labels if label.lower() in self.kinds), "entity")

    def relation_for_score(self, score: float) -> str:
        if not self.bands:
            raise InvalidInputError.from_fields({"score": "the schema has no relation with a min_score"})
        if not self.bands[-1][0] <= score <= self.max_score:
            problem = f"{score:g} is not between {self.bands[-1][0]:g} and {self.max_score:g}"
            raise InvalidInputError.from_fields({"score": problem})
        return next(name for floor, name in self.bands if floor <= score)

    @staticmethod
    def _known(field: str, spelling: str, names: Iterable[str]) -> str:
        name = spelling if spelling in names else re.sub(r"[\s-]+", "_", spelling.strip().lower())
        if name not in names:
            problem = f"{spelling[:80]!r} is not a {field}; use one of {', '.join(names)}"
            raise InvalidInputError.from_fields({field: problem})
        return name


@cache
def default_schema_text() -> str:
    return Path(__file__).with_name("schema.toml").read_text(encoding="utf-8")


@lru_cache(maxsize=8)
def parse_schema(text: str | None = None) -> Schema:
    """From a schema file's text. A store that has none uses the packaged one."""
    try:
        return Schema.parse(tomllib.loads(default_schema_text() if text is None else text))
    except tomllib.TOMLDecodeError as error:
        raise InvalidInputError(f"The schema is not valid TOML: {error}.") from None
