"""An article as plain text."""

import re

from ...core.files import split_lines

# Editors and mail programs wrap below this width; real paragraphs run past it.
WRAP_WIDTH = 100


def unwrapped(text: str) -> str:
    """Where lines are wrapped, blank lines part the paragraphs."""
    lines = [line.strip() for line in split_lines(text.strip())]
    text = "\n".join(lines)
    is_wrapped = "" in lines and max(map(len, lines)) <= WRAP_WIDTH
    return re.sub(r"(?<=.)\n(?=.)", " ", text) if is_wrapped else text


def is_url(text: str) -> bool:
    return bool(re.fullmatch(r"https?://\S+", text.strip(), re.I))
