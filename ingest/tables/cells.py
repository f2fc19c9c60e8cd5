"""Dates and numbers in a table's cells."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from ...core.dates import AmbiguousDateError, DateOrder, date_order, parse_date
from .table import Row

# What people and their tools write for "nothing here".
BLANKS = frozenset(
    {"-", "--", "–", "—", "?", "na", "n/a", "n.a.", "#n/a", "nan", "nat", "null", "none", "\\n", "<na>"}
)
MOST_REMEMBERED = 50_000
STILL_TRUE = frozenset({"present", "current", "incumbent", "ongoing", "now"})


def is_blank(text: str | None) -> bool:
    return not text or text.lower() in BLANKS


class Dates:
    """Reads the dates of one file, whose unambiguous ones settle the order of day and month for the rest."""

    def __init__(self, rows: Iterable[Row], columns: Sequence[str], order: DateOrder | None) -> None:
        self._order: DateOrder | None = order or date_order(
            {row.cells[name] for row in rows for name in columns if name in row.cells}
        )
        self._known: dict[str, date] = {}

    def read(self, cells: dict[str, str], column: str) -> date | None:
        text = cells.get(column)
        if text is None or text in self._known:
            return (text and self._known[text]) or None
        if is_blank(text) or (column == "end" and text.lower() in STILL_TRUE):
            return None
        try:
            day = parse_date(text, self._order)
            # Each timestamp of a long file is different, and is not worth keeping.
            return self._known.setdefault(text, day) if len(self._known) < MOST_REMEMBERED else day
        except ValueError as error:
            advice = ", or give the date order, dmy or mdy" if isinstance(error, AmbiguousDateError) else ""
            raise ValueError(f"{column}: {error}{advice}") from None


def read_number(cells: dict[str, str], column: str) -> float | None:
    """ "95", "95%", "95.5" or "95,5"."""
    text = cells.get(column, "")
    if is_blank(text):
        return None
    bare = text.removesuffix("%").strip().replace("−", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", bare):
        raise ValueError(
            f"{column}: {text!r} could have a decimal or a thousands comma; write it with a point"
        )
    if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d\d?)?", bare):
        raise ValueError(f"{column}: {text[:40]!r} is not a number")
    return float(bare.replace(",", "."))
