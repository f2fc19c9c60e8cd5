"""If-Match."""

import re

from ...core.errors import StaleError


def require_match(if_match: str | None, etag: str, what: str) -> None:
    """`if_match` is an etag, or the header's list of quoted ones."""
    if if_match is not None and {"*", etag}.isdisjoint(re.findall(r"\*|\w+", if_match)):
        raise StaleError(
            f"{what} has changed since you read it, so nothing was written. Read it again, then redo "
            "your edit.",
            etag=etag,
        )
