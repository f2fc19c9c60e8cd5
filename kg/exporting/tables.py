"""A row for each fact. Importing any of these gives the same graph."""

import csv
import io
import re
from collections.abc import Iterator
from typing import IO, Any

from pydantic_core import to_json

from ...core.errors import InvalidInputError
from ...core.spreadsheets import NOT_XML, defused, list_as_cell
from ..datasets import DETAILS, Entity
from ..snapshot import Snapshot
from ..states import DATES

COLUMNS = (
    *("head", "relation", "tail", "source", *DATES, "score", "derived", "triple_id"),
    *(f"{side}_{name}" for name in ("id", "type") for side in ("head", "tail")),
    *(f"{side}_{name}" for side in ("head", "tail") for name in DETAILS),
)
SHEET_ROWS = 1_048_575


def _rows(snapshot: Snapshot) -> Iterator[dict[str, Any]]:
    """An entity's details are in the first row that names it. One that is in no fact gets a row to itself."""
    described: set[str] = set()

    def cells(side: str, entity: Entity) -> dict[str, Any]:
        row: dict[str, Any] = {side: entity.name, f"{side}_id": entity.id, f"{side}_type": entity.type}
        if entity.id not in described:
            described.add(entity.id)
            row |= {f"{side}_{name}": value for name in DETAILS if (value := getattr(entity, name))}
        return row

    for fact in snapshot.facts:
        fields = fact._asdict() | {"triple_id": fact.id}
        yield (
            fields | cells("head", snapshot.entities[fact.head]) | cells("tail", snapshot.entities[fact.tail])
        )
    yield from [
        cells("head", entity) for id, entity in sorted(snapshot.entities.items()) if id not in described
    ]


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else None
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return list_as_cell([*map(str, value)]) if isinstance(value, tuple | list) else value


def write_delimited(snapshot: Snapshot, file: IO[bytes], delimiter: str) -> None:
    text = io.StringIO(newline="")
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(COLUMNS)
    for row in _rows(snapshot):
        cells = (_cell(row.get(column)) for column in COLUMNS)
        writer.writerow([defused(cell) if type(cell) is str else cell for cell in cells])
    file.write(text.getvalue().encode())


def write_xlsx(snapshot: Snapshot, file: IO[bytes]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if len(snapshot.facts) + len(snapshot.entities) > SHEET_ROWS:
        raise InvalidInputError.from_fields(
            {"format": "the graph has more facts than a sheet has rows; use csv"}
        )
    book = Workbook(write_only=True)
    sheet = book.create_sheet("facts")
    sheet.freeze_panes = "A2"
    for letter in "ABCD":
        sheet.column_dimensions[letter].width = 30

    def cell(value: Any) -> Any:
        if type(value) is not str:
            return value
        # The format's own escape for what XML cannot hold, and for text that looks like that escape.
        value = re.sub(
            rf"{NOT_XML.pattern}|\r|_(?=x[0-9A-Fa-f]{{4}}_)", lambda found: f"_x{ord(found[0]):04X}_", value
        )
        if value[:1] not in "=#":
            return value
        text = WriteOnlyCell(sheet, value)
        text.data_type = "s"
        return text

    sheet.append(COLUMNS)
    for row in _rows(snapshot):
        sheet.append([cell(_cell(row.get(column))) for column in COLUMNS])
    book.save(file)


def write_jsonl(snapshot: Snapshot, file: IO[bytes]) -> None:
    for row in _rows(snapshot):
        file.write(
            to_json({name: row.get(name) for name in COLUMNS if name in row or name in COLUMNS[:3]}) + b"\n"
        )
