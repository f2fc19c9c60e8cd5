"""Results on standard output, everything else on standard error."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence

import typer

PROBLEMS_SHOWN = 20
# Names and titles come from outside, and these would let them drive the terminal.
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def say(text: str) -> None:
    print(_CONTROLS.sub(" ", text), flush=True)


def warn(text: str) -> None:
    print(_CONTROLS.sub(" ", text), file=sys.stderr, flush=True)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [header, *([" ".join(cell.split()) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    say("\n".join("  ".join(map(str.ljust, line, widths, strict=True)).rstrip() for line in lines))


def say_some(heading: str, items: Sequence[str]) -> None:
    if items:
        more = [f"… and {len(items) - PROBLEMS_SHOWN:,} more; --json lists them."] * (
            len(items) > PROBLEMS_SHOWN
        )
        say("\n  ".join([f"{heading}:", *items[:PROBLEMS_SHOWN], *more]))


def say_fields(fields: Mapping[str, object]) -> None:
    """A line for each that has a value."""
    width = max(map(len, fields))
    for name, value in fields.items():
        if isinstance(value, dict):
            value = [f"{key}: {item}" for key, item in value.items()]
        if value not in (None, [], ()) and value is not False:
            shown = ", ".join(value) if isinstance(value, list | tuple) else value
            say(f"{name.replace('_', ' '):<{width}}  {shown}")


def say_change(change: int | None) -> None:
    warn(
        f"That was change {change}; `politigraph undo {change}` takes it back."
        if change
        else "Nothing changed."
    )


def say_more(cursor: object) -> None:
    if cursor:
        warn(f"There are more: raise --limit, or add --cursor {cursor}")


def fail_if_any(problems: Sequence[str], total: int = 0) -> None:
    """Report the articles that were left out, after the others have been dealt with."""
    for problem in problems[:PROBLEMS_SHOWN]:
        warn(problem)
    if len(problems) > PROBLEMS_SHOWN:
        warn(f"… and {max(total, len(problems)) - PROBLEMS_SHOWN} more.")
    if problems:
        raise typer.Exit(2)
