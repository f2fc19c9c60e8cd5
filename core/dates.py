"""Dates as people and their tools write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal

from dateutil import parser
from pydantic import BeforeValidator

DateOrder = Literal["dmy", "mdy"]
# A two-digit year is the latest that is at most this far ahead. Terms end in the future; few much later.
YEARS_AHEAD = 10


class AmbiguousDateError(ValueError):
    pass


def parse_date(value: Any, order: DateOrder | None = None) -> date:
    """Read any spelling that has one meaning; raise ValueError, with the cause, for the rest."""
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    text = str(value).strip()
    shown = repr(text[:40])
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    if re.fullmatch(r"\d{9,10}|\d{12,13}", text):
        # Unix time, in seconds or in the milliseconds that pandas writes.
        return datetime.fromtimestamp(int(text) / (1000 if len(text) > 10 else 1), UTC).date()
    if re.fullmatch(r"\d{5,6}([.,]\d+)?", text):
        raise ValueError(f"{shown} may be a spreadsheet's day number; write it as YYYY-MM-DD")
    year_first = bool(re.match(r"\d{4}", text))
    try:
        # The two readings differ in every part that dateutil would otherwise have to guess.
        one, other = (
            parser.parse(text[:80], _Years(), default=default, ignoretz=True, dayfirst=dayfirst).date()
            for default, dayfirst in ((datetime(2000, 1, 1), False), (datetime(2004, 3, 2), not year_first))
        )
    except ValueError, OverflowError:
        raise ValueError(f"{shown} is not a date; write it as YYYY-MM-DD") from None
    if one == other:
        return one
    if (one.year, one.day, one.month) != (other.year, other.month, other.day):
        raise ValueError(f"{shown} lacks a year, month or day; write it as YYYY-MM-DD")
    if order is None:
        raise AmbiguousDateError(f"{shown} could be day-month or month-day; write it as YYYY-MM-DD")
    return other if order == "dmy" else one


def date_order(texts: Iterable[str]) -> DateOrder | None:
    """The order that some dates in a file prove, such as 25/03/2020, unless others prove the opposite."""
    pairs = [
        (int(found[1]), int(found[2]))
        for text in texts
        if (found := re.match(r"(\d\d?)[-./ ]+(\d\d?)[-./ ]", text))
    ]
    day_first, month_first = (any(pair[place] > 12 for pair in pairs) for place in (0, 1))
    return None if day_first == month_first else "dmy" if day_first else "mdy"


class _Years(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        latest = date.today().year + YEARS_AHEAD
        return year if century_specified or year > 99 else latest - (latest - year) % 100


Day = Annotated[date, BeforeValidator(lambda value: parse_date(value))]
