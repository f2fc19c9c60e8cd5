"""Rows as CSV, TSV, xlsx or JSON Lines. No cell is ever a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import IO, Any

from pydantic_core import to_json

from ...core.errors import InvalidInputError
from ...core.spreadsheets import NOT_XML, defused, list_as_cell

SHEET_ROWS = 1_048_575
Rows = Iterable[dict[str, Any]]


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else None
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return list_as_cell([*map(str, value)]) if isinstance(value, tuple | list) else value


def write_delimited(columns: Sequence[str], rows: Rows, file: IO[bytes], delimiter: str) -> None:
    text = io.TextIOWrapper(file, "utf-8", newline="")
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(columns)
    for row in rows:
        cells = (_cell(row.get(column)) for column in columns)
        writer.writerow([defused(cell) if type(cell) is str else cell for cell in cells])
    text.detach()


def write_xlsx(columns: Sequence[str], rows: Rows, file: IO[bytes]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("export")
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

    sheet.append(columns)
    for count, row in enumerate(rows):
        if count == SHEET_ROWS:
            raise InvalidInputError.from_fields({"format": "there are more rows than a sheet has; use csv"})
        sheet.append([cell(_cell(row.get(column))) for column in columns])
    book.save(file)


def write_jsonl(columns: Sequence[str], rows: Rows, file: IO[bytes]) -> None:
    for row in rows:
        file.write(
            to_json({name: row.get(name) for name in columns if name in row or name in columns[:3]}) + b"\n"
        )


TABLE_WRITERS: dict[str, Callable[[Sequence[str], Rows, IO[bytes]], None]] = {
    "csv": partial(write_delimited, delimiter=","),
    "tsv": partial(write_delimited, delimiter="\t"),
    "xlsx": write_xlsx,
    "jsonl": write_jsonl,
}
