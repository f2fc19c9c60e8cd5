"""A file's cells as text, row by row, before anything is known of what they mean."""

import csv
import io
import json
import warnings
from collections.abc import Callable, Iterator
from datetime import date, datetime
from functools import partial
from typing import Any

from ...core.errors import InvalidInputError
from ...core.files import split_lines
from ...core.spreadsheets import list_as_cell, undefused
from ..inputs import MAX_BYTES, InputFile

# A line number, and the cells of the row that starts there.
Grid = Iterator[tuple[int, list[str]]]
DELIMITERS = ",;\t|"
_END = "\0"

# An overlong cell is its own row's fault, and is reported there.
csv.field_size_limit(MAX_BYTES)


def grids(file: InputFile) -> list[tuple[str, Callable[[], Grid]]]:
    """Each way to read the file, with its name for messages: one for each sheet, or for each delimiter."""
    if file.content.startswith(b"PK\x03\x04"):
        return _sheets(file)
    if file.content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InvalidInputError(f"{file.name} is an old or locked Excel file. Save it as xlsx or CSV.")
    return [(f"{file.name}, line", partial(_delimited, file, delimiter)) for delimiter in DELIMITERS]


def is_json(file: InputFile) -> bool:
    return not file.content.startswith((b"PK\x03\x04", b"\xd0\xcf")) and file.text.lstrip()[:1] in ("[", "{")


def json_objects(file: InputFile) -> Iterator[tuple[str, Any]]:
    """The objects of a JSON list or of JSON Lines, each after its place. One that is not JSON is None."""
    try:
        whole = json.loads(file.text, strict=False)
    except (ValueError, RecursionError):
        for number, line in enumerate(split_lines(file.text), start=1):
            if line.strip():
                try:
                    yield (
                        f"{file.name}, line {number}",
                        json.loads(line.strip().removesuffix(","), strict=False),
                    )
                except (ValueError, RecursionError):
                    yield f"{file.name}, line {number}", None
        return
    if isinstance(whole, list):
        yield from ((f"{file.name}, item {number}", item) for number, item in enumerate(whole, start=1))
    else:
        yield f"{file.name}, line 1", whole


def cell_text(value: Any) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, list):
        return list_as_cell([cell_text(item) for item in value])
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # JSON can spell half of a character, which nothing can store.
    return str(value).encode(errors="replace").decode().strip()


def _delimited(file: InputFile, delimiter: str) -> Grid:
    # The reader would let an open quote swallow the rest of the file. Then it swallows this mark too.
    reader = csv.reader(
        io.StringIO(f"{file.text}\n{_END}", newline=""), delimiter=delimiter, skipinitialspace=True
    )
    line = 1
    for cells in reader:
        if cells and cells[-1].endswith(_END):
            if cells != [_END]:
                raise InvalidInputError(f"{file.name}, line {line}: a quote opens and never closes.")
            return
        yield line, [undefused(cell.strip()) if "'" in cell else cell.strip() for cell in cells]
        line = reader.line_num + 1


def _sheets(file: InputFile) -> list[tuple[str, Callable[[], Grid]]]:
    # Slow to load.
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    def text(cell: Any) -> str:
        if isinstance(cell.value, str):
            return unescape(cell.value).strip()
        # A cell that shows 95% holds 0.95.
        is_percent = isinstance(cell.value, int | float) and "%" in cell.number_format
        return f"{round(cell.value * 100, 9):.12g}%" if is_percent else cell_text(cell.value)

    def rows(sheet: Any) -> Grid:
        # Some programs state a sheet's size wrongly.
        sheet.reset_dimensions()
        try:
            yield from (
                (number, [text(cell) for cell in row]) for number, row in enumerate(sheet.rows, start=1)
            )
        except (SyntaxError, ValueError, IndexError) as error:
            raise InvalidInputError(f"{file.name} is damaged ({error}). Save it again.") from None

    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = load_workbook(io.BytesIO(file.content), read_only=True, data_only=True).worksheets
    except Exception as error:
        raise InvalidInputError(f"{file.name} is not a whole xlsx file ({error}). Save it again.") from None
    return [(f"{file.name}, sheet {sheet.title}, row", partial(rows, sheet)) for sheet in sheets]
