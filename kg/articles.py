"""Articles with their paragraphs, mentions and labels."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any
from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic import ConfigDict, Field, StringConstraints, field_validator, model_validator

from ..core.dates import Day
from ..core.records import Name, Record, digest
from .entities import EntityRef

MAX_CHARACTERS = 500_000
DEFAULT_TASK = "perspective"
_TRACKING = re.compile(r"utm_|mc_|(fbclid|gclid|cmp|cmpid|ocid|smid|ref|rss|source|taid|outputType)$", re.I)
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=5000)]


class Article(Record):
    """An article as a JSON line or a request body."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)

    text: str = Field(description="Paragraphs on separate lines.")
    id: Name | None = None
    title: Line | None = None
    url: Line | None = None
    date: Day | None = None
    authors: tuple[Line, ...] = ()
    outlet: Name | None = None
    topic: Name | None = None
    label: Name | None = None

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: Any) -> Any:
        """Field names match in any case, and blanks (null, "", NaN) mean absent."""
        if not isinstance(given, dict):
            raise ValueError('an article is a JSON object, such as {"text": "..."}')
        fields = {
            str(name).strip().lower(): value
            for name, value in given.items()
            if not (
                value is None or (isinstance(value, float) and math.isnan(value)) or not str(value).strip()
            )
        }
        if isinstance(fields.get("authors"), str):
            fields["authors"] = [fields["authors"]]
        if isinstance(label := fields.get("label"), str | int | float):
            # pandas turns a column of 0 and 1 into 0.0 and 1.0 as soon as one is missing.
            fields["label"] = f"{label:g}" if isinstance(label, float) else str(label).lower()
        return {"text": ""} | fields

    @field_validator("text")
    @classmethod
    def _has_words(cls, text: str) -> str:
        if len(text) > MAX_CHARACTERS:
            raise ValueError(f"it is over {MAX_CHARACTERS:,} characters, which no news article is; split it")
        if not re.search(r"\w", text):
            raise ValueError("missing or empty; give the article's text, with paragraphs on separate lines")
        if "\0" in text:
            raise ValueError("it holds binary data")
        try:
            text.encode()
        except UnicodeError:
            raise ValueError("it holds half of a character; save it as UTF-8") from None
        return text

    @cached_property
    def paragraphs(self) -> list[str]:
        return [line for part in re.split(r"[\r\n]+", self.text) if (line := part.strip())]

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.title, self.paragraphs)

    @cached_property
    def content_key(self) -> str:
        """Equal for texts that differ only in case, spacing and typography."""
        return digest(re.sub(r"[\W_]+", "", self.text.casefold()))

    @property
    def key(self) -> str:
        """The id it is stored under. One wire story at two outlets is two articles."""
        return self.id or digest(self.fingerprint, self.url, self.outlet)


class Mention(Record):
    text: str
    paragraph: int
    start: int
    end: int
    entity: EntityRef


@dataclass(frozen=True)
class Entry:
    """An article with its place in the data set that it came from."""

    article: Article
    # Where in its file, for messages.
    place: str
    task: str = DEFAULT_TASK
    split: str | None = None
    fold: int | None = None
    # Outlets that share an owner's web domain share a publisher, and stay on one side of a split.
    publisher: str | None = None
    # It is a feed's summary of the article.
    is_excerpt: bool = False
    is_sample: bool = False


def url_key(url: str | None) -> str | None:
    """Equal for addresses of one page. A site's front page is no article's address."""
    if not url:
        return None
    try:
        parts = urlsplit(url if "//" in url else f"//{url}")
    except ValueError:
        return None
    query = sorted((name, value) for name, value in parse_qsl(parts.query) if not _TRACKING.match(name))
    path = unquote(parts.path).rstrip("/")
    return (
        digest((parts.hostname or "").removeprefix("www."), path, query)
        if parts.hostname and (path or query)
        else None
    )
