"""Entities and facts on their way into or out of the graph, and the folder that holds the starter graph."""

import csv
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field

from ..core.records import MAX_NAME, Keyword, Name, Record, digest

STARTER_FOLDER = Path(__file__).with_name("starter")
SOURCE_SEPARATOR = "; "
# What an entity has besides its id, name and kind.
DETAILS = ("aliases", "external_ids", "former_ids", "role")


def _one_line(name: str) -> str:
    return " ".join(name.split())


def checked_id(text: str) -> str:
    if not re.fullmatch(r"\w[\w.:~-]*", text) or len(text) > MAX_NAME:
        raise ValueError(f"an id is up to {MAX_NAME} letters, digits and the marks - _ . : ~")
    return text


EntityName = Annotated[Name, AfterValidator(_one_line)]
EntityId = Annotated[Name, AfterValidator(checked_id)]
Aliases = Annotated[tuple[EntityName, ...], Field(max_length=200)]
# Ids such as GovTrack's are numbers.
OutsideId = Annotated[Name, BeforeValidator(lambda value: str(value) if type(value) is int else value)]
OutsideIds = Annotated[dict[Keyword, OutsideId], Field(max_length=100)]


class Entity(Record):
    id: Name
    name: EntityName
    type: str
    aliases: Aliases = ()
    # "scheme:value", since Neo4j cannot store a map.
    external_ids: tuple[Name, ...] = ()
    # Those of the entities that were merged into this one.
    former_ids: tuple[Name, ...] = ()
    # What an office makes its holder, such as "senator".
    role: Name | None = None

    def __hash__(self) -> int:
        return hash(self.id)


class Fact(NamedTuple):
    """A plain tuple with ISO text for dates, since an import makes these by the hundred thousand."""

    head: str
    relation: str
    tail: str
    start: str | None = None
    end: str | None = None
    known_until: str | None = None
    score: float | None = None
    source: str | None = None
    derived: bool = False
    id: str | None = None

    @property
    def natural_id(self) -> str:
        """The id that it gets unless it brings one, so that stores agree on the ids of shared facts."""
        return digest(*self[:5], *([] if self.score is None else [self.score]))


@dataclass
class Dataset:
    entities: list[Entity]
    facts: list[Fact]
    # The entities whose ids are only suggestions: an entity that has the same id may be someone else.
    provisional: set[str] = field(default_factory=set)

    @classmethod
    def read(cls, folder: Path) -> Dataset:
        with (folder / "entities.jsonl").open(encoding="utf-8") as lines:
            entities = [Entity.model_validate_json(line) for line in lines]
        with (folder / "facts.csv").open(encoding="utf-8", newline="") as table:
            facts = [
                Fact(
                    head,
                    name,
                    tail,
                    start or None,
                    end or None,
                    known or None,
                    float(score) if score else None,
                    source,
                    bool(derived),
                )
                for head, name, tail, start, end, known, score, source, derived in list(csv.reader(table))[1:]
            ]
        return cls(entities, facts, {entity.id for entity in entities})

    def write(self, folder: Path) -> None:
        """Sorted, so that a rebuild shows as a small diff."""
        folder.mkdir(parents=True, exist_ok=True)
        entities = sorted(self.entities, key=lambda entity: entity.id)
        lines = "".join(entity.model_dump_json(exclude_defaults=True) + "\n" for entity in entities)
        (folder / "entities.jsonl").write_text(lines, encoding="utf-8")
        rows = sorted(((*fact[:8], "yes" if fact.derived else "") for fact in self.facts), key=str)
        with (folder / "facts.csv").open("w", encoding="utf-8", newline="") as table:
            csv.writer(table, lineterminator="\n").writerows([Fact._fields[:-1], *rows])


def split_sources(source: object) -> list[str]:
    return [] if source is None else str(source).split(SOURCE_SEPARATOR)


def join_sources(*sources: object) -> str | None:
    """Each once, in the order given."""
    return (
        SOURCE_SEPARATOR.join(dict.fromkeys(part for text in sources for part in split_sources(text))) or None
    )


def ids_by_scheme(external_ids: tuple[str, ...] | list[str]) -> dict[str, str]:
    return {scheme: value for scheme, _, value in (text.partition(":") for text in external_ids)}


def ids_as_texts(by_scheme: dict[str, str]) -> list[str]:
    return sorted(f"{scheme}:{value}" for scheme, value in by_scheme.items())


def are_told_apart(ids: tuple[str, ...] | list[str], others: tuple[str, ...] | list[str]) -> bool:
    """Whether some register gives two entities different ids, and none gives them the same."""
    return set(ids).isdisjoint(others) and not ids_by_scheme(ids).keys().isdisjoint(ids_by_scheme(others))
