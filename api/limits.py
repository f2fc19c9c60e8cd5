"""How long a request may take, and how many slow ones may wait, so that quick ones always find a thread."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import BoundedSemaphore

from flask import Flask, g, request

from ..core.errors import UnavailableError
from ..core.time_limits import out_of_time, time_limit

THREADS, MOST_SLOW, MOST_ANALYSES = 48, 32, 2
READ_SECONDS, EDIT_SECONDS, SLOW_SECONDS = 10, 60, 1800
# They run a model, and the first of them may wait for its download.
ANALYSES = {
    "models.analyze",
    "articles.explain_article",
    "articles.relink_article",
    "articles.propose_facts",
    "pages.articles.analysis",
    "pages.articles.evidence",
}
SLOW = ANALYSES | {
    "articles.add_articles",
    "entities.get_similar",
    "history.find_duplicates",
    "history.undo_change",
    "store.replace_schema",
    "pages.editing.import_file",
    "pages.entities.hunches",
}


def limit_requests(app: Flask) -> None:
    places, turns = BoundedSemaphore(MOST_SLOW), BoundedSemaphore(MOST_ANALYSES)

    @app.before_request
    def begin() -> None:
        g.held = held = ExitStack()
        if request.endpoint not in SLOW and request.blueprint != "files":
            held.enter_context(time_limit(READ_SECONDS if request.method == "GET" else EDIT_SECONDS))
            return
        held.enter_context(time_limit(SLOW_SECONDS))
        busy = UnavailableError(f"{MOST_SLOW} slow requests are waiting already. Try again in a moment.")
        held.enter_context(_holding(places, 0, busy))
        if request.endpoint in ANALYSES:
            held.enter_context(_holding(turns, SLOW_SECONDS, out_of_time()))

    @app.teardown_request
    def end(_: BaseException | None) -> None:
        if held := g.pop("held", None):
            held.close()


@contextmanager
def _holding(semaphore: BoundedSemaphore, patience: float, refusal: Exception) -> Iterator[None]:
    if not semaphore.acquire(timeout=patience):
        raise refusal
    try:
        yield
    finally:
        semaphore.release()
