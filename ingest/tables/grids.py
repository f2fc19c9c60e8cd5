"""A file's cells as text, row by row, before anything is known of what they mean."""

import csv
import io
import json
import re
import warnings
from collections.abc import Callable, Iterator
from datetime import date, datetime
from functools import partial
from itertools import chain
from typing import Any

from ...core.errors import InvalidInputError
from ...core.spreadsheets import list_as_cell, undefused
from ..inputs import HEAD_BYTES, MAX_BYTES, ZIP, InputFile

# A line number, and the cells of the row that starts there.
Grid = Iterator[tuple[int, list[str]]]
DELIMITERS = ",;\t|"
_HALF_CHARACTER = re.compile("[\ud800-\udc7f\udd00-\udfff]")
_END = "\0"
# JSON may be nested more deeply than Python can recurse.
DEEPEST = 20

# An overlong cell is its own row's fault, and is reported there.
csv.field_size_limit(MAX_BYTES)


def grids(file: InputFile) -> list[tuple[str, Callable[[], Grid]]]:
    """Each way to read the file, with its name for messages: one for each sheet, or for each delimiter."""
    if file.head.startswith(ZIP):
        return _sheets(file)
    if file.is_workbook:
        raise InvalidInputError(f"{file.name} is an old or locked Excel file. Save it as xlsx or CSV.")
    return [(f"{file.name}, line", partial(_delimited, file, delimiter)) for delimiter in DELIMITERS]


def is_json(file: InputFile) -> bool:
    return bool(re.match(r"""\[\s*[{\]]|\{\s*["'}]""", file.opening))


def json_objects(file: InputFile) -> Iterator[tuple[str, Any]]:
    """The values of a JSON list or of JSON Lines, each after its place.

    One that is not JSON is a ValueError.
    """
    first = file.opening.partition("\n")[0].strip()
    is_document = first == "{" or first.startswith("[")
    whole = _json(file.text) if is_document or len(file.head) < HEAD_BYTES else ValueError()
    if isinstance(whole, list):
        yield from ((f"{file.name}, item {number}", item) for number, item in enumerate(whole, start=1))
    elif is_document or not isinstance(whole, ValueError):
        yield file.name, whole
    else:
        for number, line in enumerate(file.lines(), start=1):
            # Joining files with `cat` leaves each one's byte-order mark at the start of a line.
            if text := line.strip("\ufeff \t\r\n"):
                yield f"{file.name}, line {number}", _json(text.removesuffix(","))


def _json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}" if error.lineno > 1 else f"column {error.colno}"
        return ValueError(f"not valid JSON ({error.msg}: {where})")
    except ValueError, RecursionError:
        return ValueError("not valid JSON (a value is too large or too deeply nested)")


def cell_text(value: Any, depth: int = 0) -> str:
    if value is None or depth > DEEPEST or value != value:
        return ""
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, list):
        return list_as_cell([cell_text(item, depth + 1) for item in value])
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, dict) and "name" in value:
        return cell_text(value["name"], depth + 1)
    # JSON can spell half of a character, which nothing can store.
    return _HALF_CHARACTER.sub("?", str(value)).strip()


def _delimited(file: InputFile, delimiter: str) -> Grid:
    # The reader would let an open quote swallow the rest of the file. Then it swallows this mark too.
    reader = csv.reader(chain(file.lines(), ["\n", _END]), delimiter=delimiter, skipinitialspace=True)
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
        except Exception as error:
            # openpyxl has no error of its own for a sheet that it cannot read.
            raise InvalidInputError(f"{file.name} is damaged ({error}). Save it again.") from None

    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = load_workbook(io.BytesIO(file.content), read_only=True, data_only=True).worksheets
    except Exception as error:
        raise InvalidInputError(f"{file.name} is not a whole xlsx file ({error}). Save it again.") from None
    return [(f"{file.name}, sheet {sheet.title}, row", partial(rows, sheet)) for sheet in sheets]
