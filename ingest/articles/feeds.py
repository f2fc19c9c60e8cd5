"""The entries of an RSS or Atom feed."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import MINYEAR, date
from typing import Any
from urllib.parse import urljoin

import feedparser

from ...core.errors import InvalidInputError
from .entries import Item, Link, entry
from .pages import fragment_text
from .plain import is_url

# An entry's text that is shorter than this, and has a page, is taken for a summary.
SHORTEST_ARTICLE = 1200
_NUMBERED_CHARACTER = re.compile(rb"&#(?:(\d+)|[xX]([0-9a-fA-F]+));?")


def is_feed(opening: str) -> bool:
    root = re.search(r"<(?![?!])([\w:]+)", re.sub(r"<!--.*?-->", "", opening, flags=re.S))
    return (
        opening.startswith("<")
        and bool(root)
        and root[1].lower().rpartition(":")[2] in ("rss", "feed", "rdf")
    )


def read_feed(content: bytes, name: str, address: str | None, follow_links: bool) -> Iterator[Item | Link]:
    """A feed that is not well-formed XML, as many are not, still gives its entries."""
    content = _NUMBERED_CHARACTER.sub(_if_real, content)
    try:
        # Given bytes or text, feedparser would take them for a path or a URL to open.
        feed: Any = feedparser.parse(io.BytesIO(content), sanitize_html=False, resolve_relative_uris=False)
    except (ValueError, OverflowError) as error:
        raise InvalidInputError(f"it is not a whole feed ({error})") from None
    if feed.bozo and not feed.entries:
        raise InvalidInputError(f"it is not a whole feed ({feed.bozo_exception})")
    for number, item in enumerate(feed.entries, start=1):
        place, moment = (
            f"{name}, entry {number}",
            item.get("published_parsed") or dict(item).get("updated_parsed"),
        )
        url = item.get("feedburner_origlink") or item.get("link") or ""
        with suppress(ValueError):
            url = urljoin(address, url) if address and url.startswith("/") else url
        fields = {
            "title": _text(item.get("title_detail")),
            "url": url if is_url(url) else None,
            "date": date(*moment[:3]) if moment and moment.tm_year >= MINYEAR else None,
            "authors": [one.get("name", "") for one in authors]
            if len(authors := item.get("authors", [])) > 1
            else item.get("author"),
            "outlet": None if is_url(url) else _text(feed.feed.get("title_detail")),
        }
        text = (
            max(map(_text, [*item.get("content", []), item.get("summary_detail")]), key=len)
            or fields["title"]
        )
        is_excerpt = len(text) < SHORTEST_ARTICLE and is_url(url)
        if is_excerpt and follow_links:
            yield Link(url, place, {name: value for name, value in fields.items() if value}, text)
        else:
            yield entry(fields | {"text": text}, place, is_excerpt=is_excerpt)


def _if_real(reference: re.Match[bytes]) -> bytes:
    """Some publishers write an emoji as two halves, and feedparser fails on a number that is no character."""
    with suppress(ValueError, OverflowError):
        chr(int(reference[1]) if reference[1] else int(reference[2], 16)).encode()
        return reference[0]
    return b"&#xFFFD;"


def _text(detail: Any) -> str:
    if not detail:
        return ""
    return fragment_text(detail["value"]) if "html" in detail.get("type", "") else detail["value"].strip()
