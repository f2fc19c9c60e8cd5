"""Finding a table's header, and giving its rows by column."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ...core.errors import InvalidInputError
from ...core.names import name_key
from ..inputs import InputFile
from .grids import Grid, cell_text, grids, is_json, json_objects

MAX_ROWS = 300_000
# How far down a title, notes and blank rows may push the header.
HEADER_WITHIN = 30


@dataclass(frozen=True)
class Columns:
    """Each column's name, with the other headings that it goes by."""

    headings: Mapping[str, Sequence[str]]
    # A table has all the columns of one of these sets.
    required: Sequence[Sequence[str]]
    # For a file with no header: whether its first row looks like the first of those sets, in order.
    is_data: Callable[[list[str]], bool] = lambda _: False

    @classmethod
    def exactly(cls, *required: str, optional: Sequence[str] = ()) -> "Columns":
        return cls(dict.fromkeys([*required, *optional], ()), [required])

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {
            name_key(heading): name for name, others in self.headings.items() for heading in (*others, name)
        }

    def named(self, heading: str) -> str | None:
        # "Score (%)", "Start (YYYY-MM-DD)".
        return self._by_key.get(name_key(heading)) or self._by_key.get(
            name_key(re.sub(r"[(\[].*", "", heading))
        )

    def are_in(self, names: Sequence[str | None]) -> bool:
        return any(set(needed) <= set(names) for needed in self.required)


class Row(NamedTuple):
    place: str
    # Without the blank ones.
    cells: dict[str, str]


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)
    # Rows that could not be told into cells, each with its place.
    problems: list[str] = field(default_factory=list)
    ignored_columns: dict[str, None] = field(default_factory=dict)

    def whole(self) -> list[Row]:
        if self.problems:
            raise InvalidInputError.from_rows(self.problems)
        return self.rows


def read_table(file: InputFile, columns: Columns) -> Table:
    """Of a workbook, every sheet that has these columns."""
    table = Table()
    table.rows = list(
        islice(
            _json_rows(file, columns, table) if is_json(file) else _grid_rows(file, columns, table),
            MAX_ROWS + 1,
        )
    )
    if len(table.rows) > MAX_ROWS:
        raise InvalidInputError(
            f"{file.name} has more than {MAX_ROWS:,} rows. Split it, and import the parts."
        )
    return table


def _grid_rows(file: InputFile, columns: Columns, table: Table) -> Iterator[Row]:
    ways, found = grids(file), set()
    for place, grid in ways:
        # The other delimiters are other readings of the same lines.
        if place not in found and (header := _header(grid(), columns)):
            found.add(place)
            yield from _body(place, grid(), *header, columns, table)
    if not found:
        first = next(
            (cells for _, grid in ways for _, cells in islice(grid(), HEADER_WITHIN) if any(cells)), None
        )
        needed = " or ".join(", ".join(names) for names in columns.required)
        problem = "is empty" if first is None else f"starts with {', '.join(first)[:120]!r}"
        raise InvalidInputError(
            f"{file.name} needs a header row with the columns {needed}, but it {problem}."
        )


def _header(grid: Grid, columns: Columns) -> tuple[int, list[str]] | None:
    with suppress(InvalidInputError):
        for line, cells in islice(grid, HEADER_WITHIN):
            if columns.are_in([columns.named(cell) for cell in cells]):
                return line, cells
            if columns.is_data(cells):
                return 0, list(columns.required[0])
    return None


def _body(
    place: str, grid: Grid, header_line: int, header: list[str], columns: Columns, table: Table
) -> Iterator[Row]:
    names = _names(header, columns, table, f"{place} {header_line}")
    width = max(index for index, heading in enumerate(header) if heading) + 1
    for line, cells in grid:
        if (
            line <= header_line
            or not any(cells)
            or cells == header
            or (cells[0].startswith(("#", "```")) and len(cells) == 1)
        ):
            continue
        if len(cells) > width and any(cells[width:]):
            problem = (
                f"has {len(cells)} cells under {width} headings; put quotes around a cell that holds the "
                "delimiter"
            )
            table.problems.append(f"{place} {line}: {problem}")
        else:
            yield Row(
                f"{place} {line}",
                {name: cell for name, cell in zip(names, cells, strict=False) if name and cell},
            )


def _names(headings: Sequence[str], columns: Columns, table: Table, place: str) -> list[str | None]:
    """Where two headings mean one column, the one that is its own name wins."""
    names = [columns.named(heading) for heading in headings]
    for name in {name for name in names if name and names.count(name) > 1}:
        places = [index for index, other in enumerate(names) if other == name]
        own = [index for index in places if name_key(headings[index]) == name_key(name)]
        if len(own) != 1:
            twins = " and ".join(repr(headings[index]) for index in places)
            raise InvalidInputError(f"{place}: {twins} both mean the column {name}. Remove or rename one.")
        names = [None if other == name and index != own[0] else other for index, other in enumerate(names)]
    table.ignored_columns |= {
        heading: None for heading, name in zip(headings, names, strict=True) if heading and not name
    }
    return names


def _json_rows(file: InputFile, columns: Columns, table: Table) -> Iterator[Row]:
    names: dict[tuple[str, ...], list[str | None]] = {}
    for place, item in json_objects(file):
        if not isinstance(item, dict):
            table.problems.append(f"{place}: not a JSON object")
            continue
        if (keys := tuple(item)) not in names:
            names[keys] = _names(keys, columns, table, place)
        fields = [(name, value) for name, value in zip(names[keys], item.values(), strict=True) if name]
        if nested := [name for name, value in fields if isinstance(value, dict)]:
            table.problems.append(f"{place}: {nested[0]} must be text, not an object")
        else:
            yield Row(place, {name: text for name, value in fields if (text := cell_text(value))})
