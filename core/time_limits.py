"""How long the work in hand may take. Whatever waits on its behalf asks here."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .errors import UnavailableError

# The seconds allowed, and when they are up.
_limit: ContextVar[tuple[float, float] | None] = ContextVar("limit", default=None)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    earlier = _limit.set((seconds, time.monotonic() + seconds))
    try:
        yield
    finally:
        _limit.reset(earlier)


def seconds_left() -> float | None:
    if not (limit := _limit.get()):
        return None
    if (left := limit[1] - time.monotonic()) <= 0:
        raise out_of_time()
    return left


def out_of_time() -> UnavailableError:
    allowed = f"the {limit[0]:g} seconds that it may take" if (limit := _limit.get()) else "Neo4j allows"
    return UnavailableError(
        f"This took longer than {allowed}, so it was stopped. If an import or a backup is running, try again "
        "after it. Otherwise ask for less, or use the command line, which has no limit."
    )
