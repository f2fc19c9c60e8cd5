"""What a reader gives back: the articles that it could read, and what was wrong with the rest."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from tldextract import TLDExtract

from ...core.errors import InvalidInputError
from ...kg.articles import Article, Entry


@dataclass
class Reading:
    entries: list[Entry] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @classmethod
    def joined(cls, parts: Iterable["Reading"]) -> "Reading":
        whole = cls()
        for part in parts:
            whole.entries += part.entries
            whole.problems += part.problems
        return whole

    def add(self, fields: Any, place: str, *, publisher: str | None = None, **membership: Any) -> None:
        """One bad article is a problem to report, and does not stop the others."""
        try:
            article = Article.parse(fields)
        except InvalidInputError as error:
            self.problems.append(f"{place}: {error}")
            return
        publisher = publisher or publisher_of(article.url) or article.outlet
        self.entries.append(Entry(article, place, publisher=publisher, **membership))


def publisher_of(url: str | None) -> str | None:
    """The registered name in a web address: `cnn` for both cnn.com and politicalticker.blogs.cnn.com."""
    return (_domains()(url).domain.lower() or None) if url else None


@cache
def _domains() -> TLDExtract:
    # The bundled suffix list, so that reading a file never calls out.
    return TLDExtract(suffix_list_urls=(), cache_dir=None)
