"""Dates as people and their tools write them."""

import re
from datetime import UTC, date, datetime
from typing import Annotated, Any

from dateutil import parser
from pydantic import BeforeValidator


def parse_date(value: Any) -> date:
    """Read any spelling that has one meaning; raise ValueError, with the cause, for the rest."""
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    text = str(value).strip()
    shown = repr(text[:40])
    if re.fullmatch(r"\d{9,10}|\d{12,13}", text):
        # Unix time, in seconds or in the milliseconds that pandas writes.
        return datetime.fromtimestamp(int(text) / (1000 if len(text) > 10 else 1), UTC).date()
    year_first = bool(re.match(r"\d{4}", text))
    try:
        # The two readings differ in every part that dateutil would otherwise have to guess.
        one = parser.parse(text[:80], default=datetime(2000, 1, 1), ignoretz=True)
        other = parser.parse(text[:80], default=datetime(2004, 3, 2), ignoretz=True, dayfirst=not year_first)
    except (ValueError, OverflowError):
        raise ValueError(f"{shown} is not a date; write it as YYYY-MM-DD") from None
    if one.date() != other.date():
        swapped = (one.day, one.month) == (other.month, other.day)
        cause = "could be day-month or month-day" if swapped else "lacks a year, month or day"
        raise ValueError(f"{shown} {cause}; write it as YYYY-MM-DD")
    return one.date()


Day = Annotated[date, BeforeValidator(parse_date)]
