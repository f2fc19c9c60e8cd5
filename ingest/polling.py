"""Reading the saved feeds."""

import logging
from threading import Event
from urllib.parse import urlsplit

from ..core.errors import InvalidInputError, PolitigraphError
from ..core.records import digest
from ..core.settings import Settings
from ..kg.articles import Entry
from ..kg.graph import Graph
from ..kg.news.feeds import Feed, list_feeds, note_poll
from ..kg.store import open_store
from .articles.entries import Item, Link
from .articles.feeds import is_feed, read_feed
from .articles.intake import Intake
from .inputs import InputFile
from .pipeline import Destination, ingest
from .web import Web

CHECK_SECONDS = 5
log = logging.getLogger(__name__)


def poll(graph: Graph, settings: Settings, feed: Feed) -> None:
    web = Web.of(settings).trusting(urlsplit(feed.url).hostname) if feed.trusted else Web.of(settings)
    try:
        page = web.get(feed.url)
        if not is_feed(InputFile(feed.url, page.content).opening):
            raise InvalidInputError("it is not an RSS or Atom feed")
        items = {_key(item): item for item in read_feed(page.content, feed.url, page.url, feed.follow_links)}
    except InvalidInputError as error:
        return note_poll(graph, feed, result=f"Failed: {error}.")
    new = Intake(web).fetched(item for key, item in items.items() if key not in feed.entries)
    found = ingest(graph, settings, new, Destination(corpus=feed.corpus))
    causes = {outcome.reason: None for outcome in found.articles if outcome.status == "failed"}
    result = f"{found.added} added, {found.skipped} skipped, {found.failed} failed" + "".join(
        f"; {cause}" for cause in list(causes)[:3]
    )
    note_poll(graph, feed, result=f"{result}.", entries=list(items) or feed.entries)


def keep_polling(settings: Settings, stopping: Event) -> None:
    """Each feed when it is due, until `stopping` is set."""
    while not stopping.wait(CHECK_SECONDS):
        try:
            with open_store(settings, linger=False) as store:
                while not stopping.wait(CHECK_SECONDS):
                    for feed in list_feeds(store.graph).feeds:
                        if feed.is_due and not stopping.is_set():
                            _poll_or_note(store.graph, settings, feed)
        except PolitigraphError as error:
            log.warning("Feeds cannot be polled now. %s", error)


def _poll_or_note(graph: Graph, settings: Settings, feed: Feed) -> None:
    try:
        poll(graph, settings, feed)
    except Exception as error:
        # One feed must not stop the others, nor be tried again at once.
        log.exception("The feed %s failed", feed.id)
        note_poll(graph, feed, result=f"Failed: {error}")


def _key(item: Item | Link) -> str:
    if isinstance(item, Entry):
        return digest(item.article.url or item.article.content_key)
    return digest(item.url if isinstance(item, Link) else item.reason)
