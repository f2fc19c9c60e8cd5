"""An article out of a web page."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import trafilatura
from lxml import html as markup
from lxml.etree import ParserError
from trafilatura.settings import Document

from ...core.dates import parse_date
from ...core.errors import InvalidInputError

MAX_PAGE_BYTES = 10_000_000
_BLOCKS = ("p", "div", "br", "li", "blockquote", "tr", "pre", *(f"h{level}" for level in range(1, 7)))
# Captions, and the links to other stories that sites set between paragraphs.
_BOXES = ("caption", "related", "popular", "collections", "infobox", "promo", "newsletter", "recirc")
_CLASS = "translate(@class, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz')"
_FURNITURE = [
    "//figure",
    "//aside[not(.//h1)]",
    "//p[.//a and normalize-space(.) = normalize-space(.//a)]",
    # A box that holds the headline or many paragraphs is the article itself.
    f"//*[{' or '.join(f'contains({_CLASS}, {box!r})' for box in _BOXES)}][not(.//h1) and count(.//p) < 8]",
]


def page_fields(content: bytes | str) -> dict[str, Any]:
    if len(content) > MAX_PAGE_BYTES:
        raise InvalidInputError(f"the page is over {MAX_PAGE_BYTES // 10**6} MB, which no article is")
    tree = trafilatura.load_html(content)
    stated = next(_linked_data(tree), {}) if tree is not None else {}
    page = tree is not None and trafilatura.bare_extraction(
        tree, with_metadata=True, include_comments=False, include_tables=False, prune_xpath=_FURNITURE,
        date_extraction_params={"original_date": True, "extensive_search": False},
    )  # fmt: skip
    if not isinstance(page, Document) or not (page.text or "").strip():
        raise InvalidInputError(
            "no article could be found in the page; it may need JavaScript or a subscription"
        )
    title = page.title and re.sub(
        rf"\s+[|–—-]\s+(?:{re.escape(page.sitename or '')}|[^|–—-]{{0,25}}(?<=\| )[^|]*)$", "", page.title
    )
    paragraphs = [line.strip() for line in str(page.text).split("\n")]
    return {
        "title": title,
        "text": "\n".join(paragraphs[1:] if paragraphs[0] == title and paragraphs[1:] else paragraphs),
        "url": page.url if page.url and _is_about_one_page(page.url) else None,
        "date": _day(stated.get("datePublished")) or _day(page.date),
        "authors": _names(stated.get("author")) or page.author,
        "outlet": page.sitename,
    }


def fragment_text(fragment: str) -> str:
    """The text of some HTML, such as a feed's entry, with a line for each block."""
    try:
        root = markup.fragment_fromstring(re.sub(r"\s+", " ", fragment), create_parent=True)
    except ParserError, ValueError, AssertionError:
        return ""
    for element in list(root.iter("script", "style", "figure")):
        element.drop_tree()
    for element in root.iter(*_BLOCKS):
        element.text, element.tail = f"\n{element.text or ''}", f"\n{element.tail or ''}"
    return "\n".join(filter(None, map(str.strip, root.text_content().split("\n"))))


def _is_about_one_page(url: str) -> bool:
    return bool(re.match(r"https?://[^/]+/.", url))


def _linked_data(tree: Any) -> Iterator[dict[str, Any]]:
    """What the page states of its article in schema.org's terms, which is surer than what is guessed from
    it.
    """
    for script in tree.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, RecursionError, TypeError):
            data = json.loads(script, strict=False)
            items = (
                data
                if isinstance(data, list)
                else data.get("@graph", [data])
                if isinstance(data, dict)
                else []
            )
            yield from (
                item
                for item in items
                if isinstance(item, dict) and re.search("Article|Posting", str(item.get("@type")))
            )


def _names(stated: Any) -> list[str]:
    people = stated if isinstance(stated, list) else [stated]
    return [
        name
        for person in people
        if isinstance(name := person.get("name") if isinstance(person, dict) else person, str)
    ]


def _day(value: Any) -> Any:
    with suppress(ValueError):
        return value and parse_date(value)
    return None
