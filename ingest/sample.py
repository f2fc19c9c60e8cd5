"""Thinning a corpus so that its largest publishers do not drown the rest."""

from collections import Counter
from collections.abc import Iterable

from ..core.records import digest
from ..kg.articles import Entry


def spread_over_publishers(entries: Iterable[Entry], most: int) -> list[Entry]:
    """At most `most` articles from each publisher; the same ones every time, and kept as `most` grows."""
    taken: Counter[str | None] = Counter()
    chosen = []
    for entry in sorted(entries, key=lambda entry: digest(entry.article.key)):
        taken[entry.publisher] += 1
        if entry.publisher is None or taken[entry.publisher] <= most:
            chosen.append(entry)
    return chosen
