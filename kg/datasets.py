"""Entities and facts on their way into the graph, and the folder format that holds them."""

import csv
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ..core.records import Name, Record, digest

STARTER_FOLDER = Path(__file__).with_name("starter")


class Entity(Record):
    id: Name
    name: Name
    type: str
    aliases: tuple[Name, ...] = ()
    # "scheme:value", since Neo4j cannot store a map.
    external_ids: tuple[Name, ...] = ()
    # What an office makes its holder, such as "senator".
    role: str | None = None

    def __hash__(self) -> int:
        return hash(self.id)


class Fact(Record):
    head: str
    relation: str
    tail: str
    start: date | None = None
    end: date | None = None
    known_until: date | None = None
    score: float | None = None
    source: str

    @property
    def id(self) -> str:
        return digest(self.head, self.relation, self.tail, self.start, self.end)


@dataclass(frozen=True)
class Dataset:
    entities: list[Entity]
    facts: list[Fact]

    @classmethod
    def read(cls, folder: Path) -> "Dataset":
        with (folder / "entities.jsonl").open(encoding="utf-8") as lines:
            entities = [Entity.model_validate_json(line) for line in lines]
        with (folder / "facts.csv").open(encoding="utf-8", newline="") as table:
            facts = [
                Fact.parse({name: cell or None for name, cell in row.items()})
                for row in csv.DictReader(table)
            ]
        return cls(entities, facts)

    def write(self, folder: Path) -> None:
        """Sorted, so that a rebuild shows as a small diff."""
        folder.mkdir(parents=True, exist_ok=True)
        entities = sorted(self.entities, key=lambda entity: entity.id)
        lines = "".join(entity.model_dump_json(exclude_defaults=True) + "\n" for entity in entities)
        (folder / "entities.jsonl").write_text(lines, encoding="utf-8")
        rows = sorted((fact.model_dump() for fact in self.facts), key=lambda row: [*map(str, row.values())])
        with (folder / "facts.csv").open("w", encoding="utf-8", newline="") as table:
            writer = csv.DictWriter(table, Fact.model_fields, lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
