"""What a reader gives for each article: the article, its address, or what is wrong with it."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from tldextract import TLDExtract

from ...core.errors import InvalidInputError
from ...kg.articles import Article, Entry
from ...kg.news.storing import Outcome
from .bylines import clean_authors


@dataclass(frozen=True)
class Link:
    """An article that is still to be fetched."""

    url: str
    place: str
    # What is known of it already, which its page does not overrule.
    fields: dict[str, Any] = field(default_factory=dict)
    # A feed's summary, for when the page cannot be had.
    summary: str | None = None


Item = Entry | Outcome


def entry(fields: dict[str, Any], place: str, *, publisher: str | None = None, **details: Any) -> Item:
    """One bad article is something to report, and does not stop the others."""
    try:
        article = Article.parse(fields | {"authors": clean_authors(fields.get("authors"))})
    except InvalidInputError as error:
        return failure(place, error)
    return Entry(
        article, place, publisher=publisher or publisher_of(article.url) or article.outlet, **details
    )


def failure(place: str, cause: object) -> Outcome:
    return Outcome(place, "failed", reason=str(cause).removeprefix(f"{place}: ").removeprefix(f"{place} "))


def publisher_of(url: str | None) -> str | None:
    """The registered name in a web address: `cnn` for both cnn.com and politicalticker.blogs.cnn.com."""
    return (_domains()(url).domain.lower() or None) if url else None


@cache
def _domains() -> TLDExtract:
    # The bundled suffix list, so that reading a file never calls out.
    return TLDExtract(suffix_list_urls=(), cache_dir=None)
