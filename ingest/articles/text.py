"""Articles as JSON Lines, as one JSON document, or as plain text."""

import json
import re

from ...core.files import split_lines
from .reading import Reading

# Editors and mail programs wrap below this width; real paragraphs run past it.
WRAP_WIDTH = 100


def read_json(text: str, name: str) -> Reading:
    reading = Reading()
    try:
        document = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        lines = [(number, line) for number, line in enumerate(split_lines(text), 1) if line.strip()]
        if lines and (lines[0][1].strip() == "{" or lines[0][1].lstrip().startswith("[")):
            reading.problems.append(f"{name}: {_describe(error, whole_file=True)}")
        else:
            _read_lines(lines, name, reading)
        return reading
    if isinstance(document, list):
        for number, fields in enumerate(document, 1):
            reading.add(fields, f"{name}, item {number}")
    else:
        reading.add(document, name)
    return reading


def read_plain(text: str, name: str) -> Reading:
    """One article. Where lines are wrapped, blank lines part the paragraphs."""
    lines = [line.strip() for line in split_lines(text.strip())]
    text = "\n".join(lines)
    if "" in lines and max(map(len, lines)) <= WRAP_WIDTH:
        text = re.sub(r"(?<=.)\n(?=.)", " ", text)
    reading = Reading()
    reading.add({"text": text}, name)
    return reading


def read_either(text: str, name: str) -> Reading:
    """For standard input and `.txt` files, whose name does not say which they are."""
    return (read_json if re.match(r'\s*(\[\s*)?\{\s*["\']', text) else read_plain)(text, name)


def _read_lines(lines: list[tuple[int, str]], name: str, reading: Reading) -> None:
    for number, line in lines:
        place = f"{name}, line {number}"
        try:
            # Joining files with `cat` leaves each one's byte-order mark at the start of a line.
            fields = json.loads(line.lstrip("\ufeff"), strict=False)
        except (ValueError, RecursionError) as error:
            reading.problems.append(f"{place}: {_describe(error, whole_file=False)}")
        else:
            reading.add(fields, place)


def _describe(error: Exception, whole_file: bool) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "not valid JSON (a value is too large or too deeply nested)"
    where = f"line {error.lineno}, column {error.colno}" if whole_file else f"column {error.colno}"
    return f'not valid JSON ({error.msg}: {where}); write one object a line, such as {{"text": "..."}}'
