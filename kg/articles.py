"""Articles with their paragraphs, mentions and labels, and how they are stored."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Annotated, Any

from pydantic import ConfigDict, Field, StringConstraints, field_validator, model_validator

from ..core.dates import Day
from ..core.records import Name, Record, digest
from .entities import EntityRef, with_other_id
from .graph import Graph, Transaction

MAX_CHARACTERS = 500_000
DEFAULT_TASK = "perspective"
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=5000)]


class Article(Record):
    """An article as a JSON line or a request body."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)

    text: str = Field(max_length=MAX_CHARACTERS, description="Paragraphs on separate lines.")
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
        if not re.search(r"\w", text):
            raise ValueError("missing or empty; give the article's text, with paragraphs on separate lines")
        return text

    @cached_property
    def paragraphs(self) -> list[str]:
        return [line for part in re.split(r"[\r\n]+", self.text) if (line := part.strip())]

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.title, self.paragraphs)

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


@dataclass(frozen=True)
class LinkedEntry:
    entry: Entry
    mentions: list[Mention]


class Outcome(Enum):
    ADDED = auto()
    ALREADY_STORED = auto()
    ID_TAKEN = auto()


def store_articles(graph: Graph, batch: Sequence[LinkedEntry], corpus: str | None) -> list[Outcome]:
    """Store a batch in one transaction. An article that is there already only gains its corpus and label."""
    first_with_id = {item.entry.article.key: item for item in reversed(batch)}

    def write(transaction: Transaction) -> list[Outcome]:
        claims = [
            {"id": key, "fingerprint": item.entry.article.fingerprint}
            for key, item in sorted(first_with_id.items())
        ]
        claimed = transaction.run("articles/claim", articles=claims)
        fingerprints = {key: fingerprint for key, fingerprint, _ in claimed}
        unwritten = {key for key, _, new in claimed if new}
        now = _successors(transaction, {mention.entity.id for item in batch for mention in item.mentions})
        transaction.run("articles/write", articles=[_row(first_with_id[key], now) for key in unwritten])

        outcomes, accepted = [], {}
        for item in batch:
            key = item.entry.article.key
            if fingerprints[key] != item.entry.article.fingerprint:
                outcomes.append(Outcome.ID_TAKEN)
                continue
            outcomes.append(
                Outcome.ADDED if key in unwritten and key not in accepted else Outcome.ALREADY_STORED
            )
            accepted[key] = item.entry
        if corpus and accepted:
            members = [
                {"id": key, "split": entry.split, "fold": entry.fold} for key, entry in accepted.items()
            ]
            transaction.run("articles/add_to_corpus", corpus=corpus, articles=members)
        labels = [
            {"id": key, "task": entry.task, "label": entry.article.label}
            for key, entry in accepted.items()
            if entry.article.label
        ]
        transaction.run("articles/label", origin=corpus or "ingest", labels=labels)
        return outcomes

    return graph.exclusively(write)


def _successors(transaction: Transaction, ids: set[str]) -> dict[str, str]:
    """For the entities that were merged into others after the articles were linked."""
    gone = transaction.run("entities/missing", ids=list(ids))
    return {id: row["id"] for id in gone for row in with_other_id(transaction, id)}


def _row(item: LinkedEntry, successors: dict[str, str]) -> dict[str, Any]:
    article = item.entry.article
    paragraphs = [
        {"index": index, "text": text, "mentions": []} for index, text in enumerate(article.paragraphs)
    ]
    for mention in item.mentions:
        entity = successors.get(mention.entity.id, mention.entity.id)
        paragraphs[mention.paragraph]["mentions"].append(
            {"entity": entity, "text": mention.text, "start": mention.start, "end": mention.end}
        )
    return {
        "id": article.key,
        "properties": {
            "title": article.title,
            "url": article.url,
            "date": article.date,
            "authors": list(article.authors),
            "publisher": item.entry.publisher,
        },
        "outlets": [article.outlet] if article.outlet else [],
        "topics": [article.topic] if article.topic else [],
        "paragraphs": paragraphs,
    }
