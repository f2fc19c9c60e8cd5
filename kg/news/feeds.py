"""Saved feeds, and what their last poll found."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from ...core.errors import NotFoundError
from ...core.records import Name, Record, digest
from ..graph import Graph, Runner

# OpenAPI has no flag for either case.
WEB_ADDRESS = r"^[Hh][Tt][Tt][Pp][Ss]?://\S+$"


class NewFeed(Record):
    url: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000, pattern=WEB_ADDRESS)]
    corpus: Name | None = None
    minutes: int = Field(default=60, ge=1, le=10**6, description="Between polls.")
    follow_links: bool = Field(default=True, description="Fetch the page where an entry has only a summary.")


class Feed(NewFeed):
    id: str
    trusted: bool = Field(
        description="It was added on the command line, so its own host may be a private one."
    )
    polled: datetime | None = None
    result: str | None = Field(default=None, description="What the last poll found, or why it failed.")
    # The entries of the last poll, so that an article that was deleted does not come back.
    entries: list[str] = Field(default_factory=list, exclude=True)

    @property
    def is_due(self) -> bool:
        return self.polled is None or datetime.now(UTC) - self.polled >= timedelta(minutes=self.minutes)


class Feeds(Record):
    feeds: list[Feed]


def save_feed(graph: Graph, feed: NewFeed, *, trusted: bool) -> Feed:
    properties = feed.model_dump() | {"trusted": trusted}
    return Feed(**graph.write("feeds/save", id=digest(feed.url)[:12], properties=properties))


def list_feeds(graph: Runner) -> Feeds:
    return Feeds(feeds=graph.run("feeds/list"))


def remove_feed(graph: Graph, id_or_url: str) -> Feed:
    """Its articles stay."""
    if (row := graph.write("feeds/delete", name=id_or_url)) is None:
        raise NotFoundError(f"There is no feed {id_or_url[:200]!r}. The list of feeds gives their ids.")
    return Feed(**row)


def note_poll(graph: Graph, feed: Feed, **outcome: Any) -> None:
    graph.write(
        "feeds/note_poll", id=feed.id, properties={"polled": datetime.now(UTC).isoformat(), **outcome}
    )
