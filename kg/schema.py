"""The kinds of entity, and the relations that join them."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import StringConstraints

from ..core.errors import InvalidInputError
from ..core.records import Record

# These become labels and relationship types in the text of Cypher statements.
Identifier = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")]


class Relation(Record):
    head: tuple[Identifier, ...]
    tail: tuple[Identifier, ...]
    min_score: float | None = None


class Schema(Record):
    kinds: tuple[Identifier, ...]
    relations: dict[Identifier, Relation]

    def types(self, relations: Iterable[str] | None = None) -> str:
        """The Cypher pattern for some relations, or for all: `FROM|MEMBER_OF`."""
        names = sorted(set(self.relations if relations is None else relations))
        for name in names:
            if name not in self.relations:
                raise InvalidInputError.from_fields(
                    {"relation": f"{name!r} is not a relation; use one of {', '.join(self.relations)}"}
                )
        return "|".join(name.upper() for name in names)

    def kind_of(self, labels: Iterable[str]) -> str:
        return next((label.lower() for label in labels if label.lower() in self.kinds), "entity")

    def relation_for_score(self, score: float) -> str:
        bands = [
            (band.min_score, name) for name, band in self.relations.items() if band.min_score is not None
        ]
        return max(band for band in bands if band[0] <= score)[1]


@cache
def default_schema() -> Schema:
    return Schema.parse(tomllib.loads(Path(__file__).with_name("schema.toml").read_text()))
