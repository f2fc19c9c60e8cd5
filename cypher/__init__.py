"""Every Cypher statement that the product runs, one to a file."""

from functools import cache
from pathlib import Path
from string import Template

FOLDER = Path(__file__).parent
SHARED_PARTS = {
    "holds_at": "facts/holds_at",
    "fact_properties": "facts/properties",
    "paragraph_contents": "articles/contents",
    "article_summary": "articles/summary",
    "tuple_view": "tuples/view",
}


class _Statement(Template):
    # Cypher uses `$` for parameters.
    delimiter = "%"


@cache
def statement(name: str, **identifiers: str) -> str:
    """The text of `name.cypher`.

    Labels and relationship types cannot be parameters without losing their indexes, so they are filled
    into `%placeholders`. They come from the schema; users' text is only ever a parameter.
    """
    template = _Statement((FOLDER / f"{name}.cypher").read_text(encoding="utf-8"))
    shared = SHARED_PARTS.keys() & template.get_identifiers()
    return template.substitute(
        {part: statement(SHARED_PARTS[part], **identifiers) for part in shared} | identifiers
    )


def migrations() -> list[list[str]]:
    """The statements of each migration, in order. A store at version N has had the first N."""
    return [
        [part for part in path.read_text(encoding="utf-8").split(";\n") if part.strip()]
        for path in sorted((FOLDER / "migrations").glob("[0-9]*.cypher"))
    ]
