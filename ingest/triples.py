"""A table of facts: `head`, `relation` and `tail`, and whatever else an export holds."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic import Field

from ..core.dates import DateOrder
from ..core.errors import InvalidInputError
from ..core.records import MAX_NAME, MAX_TEXT, Text
from ..kg.datasets import DETAILS, Dataset, Fact
from ..kg.importing.directory import Directory
from ..kg.importing.run import ImportOptions, Incoming
from ..kg.rules import fact_problems
from ..kg.schema import Schema
from ..kg.states import DATES
from .inputs import InputFile
from .tables.cells import Dates, is_blank, read_number
from .tables.table import Columns, read_table
from .triple_ends import Ends

PATTERNS = ("*.csv", "*.tsv", "*.xlsx", "*.jsonl")
HEADINGS = {
    "head": ("subject", "head name"),
    "relation": ("predicate", "relationship"),
    "tail": ("object", "tail name"),
    "source": ("sources", "reference", "citation"),
    "start": ("start date", "from", "since", "begin", "valid from", "date from"),
    "end": ("end date", "to", "until", "valid to", "date to"),
    **dict.fromkeys(("known_until", "score", "derived", "triple_id"), ()),
    **{f"{side}_{detail}": () for side in ("head", "tail") for detail in ("id", "type", *DETAILS)},
}
BARE = {"head", "relation", "tail"}
YES, NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0")


class TableOptions(ImportOptions):
    date_order: DateOrder | None = Field(default=None, description="For dates such as 03/01/2013.")
    source: Text | None = Field(default=None, description="For rows without one. Otherwise the file's name.")


def read_triples(files: Sequence[InputFile], options: TableOptions, directory: Directory) -> Incoming:
    schema, ends = directory.schema, Ends(directory)

    def is_data(cells: list[str]) -> bool:
        return len(cells) == 3 and cells[1].lower() in schema.relations

    tables = [
        (file, read_table(file, Columns(HEADINGS, [("head", "relation", "tail")], is_data))) for file in files
    ]
    rows = [row for _, table in tables for row in table.rows]
    problems = [problem for _, table in tables for problem in table.problems]
    ends.define(rows)
    facts: list[tuple[str, Fact]] = []
    lone: list[str] = []
    for file, table in tables:
        reader = _RowReader(
            schema, ends, Dates(table.rows, DATES, options.date_order), options.source or file.path.name
        )
        for place, cells, _ in table.rows:
            try:
                if "head_type" in cells and "relation" not in cells and "tail" not in cells:
                    lone.append(ends.id_of(cells, "head", schema.kinds))
                else:
                    facts.append((place, reader.fact(cells)))
            except (ValueError, InvalidInputError) as error:
                problems.append(f"{place}: {error}")

    # A new entity's kind is settled only once every row has had its say.
    sound, kind = [], cache(ends.kind)
    for place, fact in facts:
        head, tail = kind(fact.head), kind(fact.tail)
        if fact.head == fact.tail and ends.was_merged(fact.head):
            continue
        if head and tail and (found := fact_problems(schema, fact, head, tail)):
            problems.append(
                f"{place}: {'; '.join(f'{field}: {problem}' for field, problem in found.items())}"
            )
        else:
            sound.append(fact)
    entities = ends.entities([*(end for fact in sound for end in (fact.head, fact.tail)), *lone])
    ignored = list({heading: None for _, table in tables for heading in table.ignored_columns})
    return Incoming(Dataset(entities, sound), bad_rows=problems, ignored_columns=ignored)


class _RowReader:
    def __init__(self, schema: Schema, ends: Ends, dates: Dates, source: str) -> None:
        self.schema, self.ends, self.dates, self.source = schema, ends, dates, source

    def fact(self, cells: dict[str, str]) -> Fact:
        if "relation" not in cells:
            raise ValueError("relation: it is empty")
        name = self.schema.relation(cells["relation"])
        relation = self.schema.relations[name]
        details: dict[str, Any] = {"source": self.source} if cells.keys() == BARE else self._details(cells)
        head, tail = (
            self.ends.id_of(cells, "head", relation.head),
            self.ends.id_of(cells, "tail", relation.tail),
        )
        return Fact(head, name, tail, **details)

    def _details(self, cells: dict[str, str]) -> dict[str, Any]:
        for column, limit in (("source", MAX_TEXT), ("triple_id", MAX_NAME)):
            if len(cells.get(column, "")) > limit:
                raise ValueError(f"{column}: it is over {limit:,} characters")
        derived, id = cells.get("derived", "no").lower(), cells.get("triple_id")
        if derived not in (*YES, *NO) and not is_blank(derived):
            raise ValueError(f"derived: {derived[:40]!r} is neither yes nor no")
        # An exported fact that had no source comes back without one.
        source = cells.get("source") if id or not is_blank(cells.get("source")) else self.source
        days = {column: day.isoformat() for column in DATES if (day := self.dates.read(cells, column))}
        return days | {
            "score": read_number(cells, "score"),
            "source": source,
            "derived": derived in YES,
            "id": id,
        }
