"""Answers that are kept for exactly as long as nobody, anywhere, has written to the store."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any

from cachetools import LRUCache

from .graph import Graph


class Memo:
    def __init__(self, size: int, size_of: Callable[[Any], int] | None = None) -> None:
        self._kept: LRUCache[Hashable, tuple[Hashable, Any]] = LRUCache(
            size, size_of and (lambda entry: size_of(entry[1]))
        )
        self._lock = Lock()

    def get[T](self, graph: Graph, key: Hashable, work: Callable[[], T]) -> T:
        with self._lock:
            kept = self._kept.get((graph, key))
        # A new answer needs no round trip first: under a version that has passed, it is just never reused.
        version = graph.version() if kept else graph.settled_version
        if kept and kept[0] == version:
            return kept[1]
        answer = work()
        with self._lock:
            self._kept[graph, key] = version, answer
        return answer
