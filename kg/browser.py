"""A style sheet and ready queries for Neo4j Browser."""

import re
from urllib.parse import quote

from ..core.records import Record
from ..cypher import FOLDER, statement


class ReadyQuery(Record):
    title: str
    cypher: str


def ready_queries() -> list[ReadyQuery]:
    texts = (path.read_text(encoding="utf-8") for path in sorted((FOLDER / "browser").glob("*.cypher")))
    return [ReadyQuery(title=text.partition("\n")[0].removeprefix("// "), cypher=text) for text in texts]


def style_sheet() -> str:
    return (FOLDER / "browser" / "style.grass").read_text(encoding="utf-8")


def neighbourhood_query(id: str) -> str:
    """No escape is safe in both Browser's links and Cypher, so an odd character becomes a wildcard."""
    pattern = re.sub(r"[^A-Za-z0-9_-]", ".", id)
    return statement("facts/picture", test=f"= '{id}'" if pattern == id else f"=~ '{pattern}'")


def link(browser_url: str, command: str) -> str:
    """Opens Browser with a query or command in its editor. Browser cuts it off at a `#`, so none has one."""
    return f"{browser_url}&cmd=edit&arg={quote(command)}"
