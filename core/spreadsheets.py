"""Keeping text as text in files that spreadsheets open."""

import json
import re

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def defused(text: str) -> str:
    """With an apostrophe before what a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def undefused(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text


def list_as_cell(items: list[str]) -> str:
    is_plain = not any("|" in item or item.startswith("[") for item in items)
    return "|".join(items) if is_plain else json.dumps(items, ensure_ascii=False)


def cell_as_list(text: str) -> list[str]:
    items = json.loads(text) if text.startswith('["') else text.split("|")
    return [item for part in items if (item := str(part).strip())]
