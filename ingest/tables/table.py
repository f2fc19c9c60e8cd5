"""Finding a table's header, and giving its rows by column."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from ...core.errors import InvalidInputError
from ...core.names import name_key
from ..inputs import InputFile
from .grids import Grid, cell_text, grids, is_json, json_objects

MAX_ROWS = 300_000
# How far down a title, notes and blank rows may push the header.
HEADER_WITHIN = 30
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Columns:
    """Each column's name, with the other headings that it goes by."""

    headings: Mapping[str, Sequence[str]]
    # A table has all the columns of one of these sets.
    required: Sequence[Sequence[str]]
    # For a file with no header: whether its first row looks like the first of those sets, in order.
    is_data: Callable[[list[str]], bool] = lambda _: False
    # The user's own heading for a column. No other then counts for it.
    chosen: Mapping[str, str] = field(default_factory=dict)
    # Whether, of two headings for one column, the one listed first is used. Otherwise that is an error.
    first_wins: bool = False
    # Columns in which a JSON list is one text, with a line for each item.
    prose: Sequence[str] = ()

    @classmethod
    def exactly(cls, *required: str, optional: Sequence[str] = ()) -> Columns:
        return cls(dict.fromkeys([*required, *optional], ()), [required])

    @cached_property
    def _by_key(self) -> dict[str, str]:
        usual = {name: (*others, name) for name, others in self.headings.items() if name not in self.chosen}
        by_key = {name_key(heading): name for name, headings in usual.items() for heading in headings}
        return by_key | {name_key(heading): name for name, heading in self.chosen.items()}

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
    columns: Sequence[str | None]


class BadRow(NamedTuple):
    place: str
    cause: str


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
    table = Table()
    for count, row in enumerate(stream_rows(file, columns, table.ignored_columns)):
        if count == MAX_ROWS:
            raise InvalidInputError(
                f"{file.name} has more than {MAX_ROWS:,} rows. Split it, and import the parts."
            )
        if isinstance(row, BadRow):
            table.problems.append(f"{row.place}: {row.cause}")
        else:
            table.rows.append(row)
    return table


def stream_rows(file: InputFile, columns: Columns, ignored: dict[str, None]) -> Iterator[Row | BadRow]:
    """Of a workbook, every sheet that has these columns. Other headings are noted in `ignored`."""
    for row in (
        json_rows(json_objects(file), columns, ignored)
        if is_json(file)
        else _grid_rows(file, columns, ignored)
    ):
        if isinstance(row, Row) and _UNDECODED.search("".join(row.cells.values())):
            yield BadRow(row.place, "its encoding is not that of the file's start; save the file as UTF-8")
        else:
            yield row


def _grid_rows(file: InputFile, columns: Columns, ignored: dict[str, None]) -> Iterator[Row | BadRow]:
    ways, found = grids(file), set()
    for place, grid in ways:
        # The other delimiters are other readings of the same lines.
        if place not in found and (header := _header(grid(), columns)):
            found.add(place)
            yield from _body(place, grid(), *header, columns, ignored)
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
    place: str, grid: Grid, header_line: int, header: list[str], columns: Columns, ignored: dict[str, None]
) -> Iterator[Row | BadRow]:
    names = _names(header, columns, ignored, f"{place} {header_line}")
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
            yield BadRow(f"{place} {line}", problem)
        else:
            yield Row(
                f"{place} {line}",
                {name: cell for name, cell in zip(names, cells, strict=False) if name and cell},
                names,
            )


def _names(
    headings: Sequence[str], columns: Columns, ignored: dict[str, None], place: str
) -> list[str | None]:
    """Where two headings mean one column, the one that is its own name wins."""
    names = [columns.named(heading) for heading in headings]
    for name in {name for name in names if name and names.count(name) > 1}:
        places = [index for index, other in enumerate(names) if other == name]
        own = [index for index in places if name_key(headings[index]) == name_key(name)]
        if not own and columns.first_wins:
            order = [name_key(heading) for heading in columns.headings[name]]
            own = [
                min(
                    places,
                    key=lambda index: [*order, name_key(headings[index])].index(name_key(headings[index])),
                )
            ]
        if len(own) != 1:
            twins = " and ".join(repr(headings[index]) for index in places)
            raise InvalidInputError(f"{place}: {twins} both mean the column {name}. Remove or rename one.")
        names = [None if other == name and index != own[0] else other for index, other in enumerate(names)]
    ignored |= {heading: None for heading, name in zip(headings, names, strict=True) if heading and not name}
    return names


def json_rows(
    items: Iterable[tuple[str, Any]], columns: Columns, ignored: dict[str, None]
) -> Iterator[Row | BadRow]:
    names: dict[tuple[str, ...], list[str | None]] = {}
    for place, item in items:
        if not isinstance(item, dict):
            yield BadRow(place, str(item) if isinstance(item, ValueError) else "not a JSON object")
            continue
        if (keys := tuple(item)) not in names:
            names[keys] = _names(keys, columns, ignored, place)
        fields = [(name, value) for name, value in zip(names[keys], item.values(), strict=True) if name]
        fields = [
            (
                name,
                "\n".join(map(cell_text, value))
                if name in columns.prose and isinstance(value, list)
                else value,
            )
            for name, value in fields
        ]
        if nested := [name for name, value in fields if isinstance(value, dict) and "name" not in value]:
            yield BadRow(place, f"{nested[0]} must be text, not an object")
        else:
            yield Row(
                place, {name: text for name, value in fields if (text := cell_text(value))}, names[keys]
            )
