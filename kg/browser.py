"""A style sheet and ready queries for Neo4j Browser."""

from urllib.parse import quote

from ..core.records import Record
from ..cypher import FOLDER


class ReadyQuery(Record):
    title: str
    cypher: str


def ready_queries() -> list[ReadyQuery]:
    texts = (path.read_text(encoding="utf-8") for path in sorted((FOLDER / "browser").glob("*.cypher")))
    return [ReadyQuery(title=text.partition("\n")[0].removeprefix("// "), cypher=text) for text in texts]


def style_sheet() -> str:
    return (FOLDER / "browser" / "style.grass").read_text(encoding="utf-8")


def link(browser_url: str, command: str) -> str:
    """Opens Browser with a query or command in its editor. Browser cuts it off at a `#`, so none has one."""
    return f"{browser_url}&cmd=edit&arg={quote(command)}"
