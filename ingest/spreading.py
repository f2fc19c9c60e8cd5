"""Thinning a corpus so that its largest publishers do not drown the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..core.records import digest
from ..kg.articles import Entry
from .articles.entries import Item


def spread_over_publishers(items: Iterable[Item], most: int) -> Iterator[Item]:
    """At most `most` articles from each publisher; the same ones every time, and kept as `most` grows."""
    chosen: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
    for item in items:
        if isinstance(item, Entry) and item.publisher:
            kept = chosen[item.publisher]
            kept.append((digest(item.article.key), item))
            kept.sort(key=lambda pair: pair[0])
            del kept[most:]
        else:
            yield item
    yield from (entry for kept in chosen.values() for _, entry in kept)
