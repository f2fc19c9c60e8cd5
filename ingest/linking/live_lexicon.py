"""Keeping the lexicon in step with the graph."""

import time
from contextlib import suppress
from functools import lru_cache
from threading import Lock, Thread

from ...core.errors import UnavailableError
from ...core.memory import without_collection
from ...kg.commits import outside_mark
from ...kg.entities import profile_of, profile_rows, profiles
from ...kg.graph import Graph
from ...kg.history import latest_change
from .lexicon import Lexicon

# Where reading every name takes longer than this, nobody is kept waiting for it a second time.
PATIENCE_SECONDS = 2
MOST_PATCHED = 2000
ENTITIES_PER_QUERY = 5000


class LiveLexicon:
    """Politigraph's own edits are patched in. After anyone else's write, every name is read again."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._lock = graph, Lock()
        self._lexicon, self._mark, self._change = Lexicon([]), None, 0
        self._seconds_to_read, self._reader = 0.0, Thread()

    def current(self) -> Lexicon:
        with self._lock:
            if self._reader.is_alive() or self._patch():
                return self._lexicon
            if self._seconds_to_read < PATIENCE_SECONDS:
                self._read()
            else:
                self._reader = Thread(target=self._try_to_read, daemon=True)
                self._reader.start()
            return self._lexicon

    def _patch(self) -> bool:
        """Gives whether that was enough."""
        graph = self._graph
        if not self._mark or self._mark != outside_mark(graph):
            return False
        if (change := latest_change(graph)) == self._change:
            return True
        ids = graph.run("changes/touched", after=self._change, limit=MOST_PATCHED + 1)
        if len(ids) > MOST_PATCHED:
            return False
        found = {profile.id: profile for profile in profiles(graph, ids)}
        for id in ids:
            old, new = self._lexicon.by_id.get(id), found.get(id)
            # An office's, a state's or a party's name is in the profile of each of its people.
            if (
                old
                and new
                and (old.ref, old.role) != (new.ref, new.role)
                and {old.type, new.type} != {"person"}
            ):
                return False
        self._lexicon, self._change = self._lexicon.replacing(ids, found.values()), change
        return True

    def _read(self) -> None:
        graph, began = self._graph, time.monotonic()
        graph.run("entities/identify")
        mark, change = outside_mark(graph), latest_change(graph)
        ids = [id for id, _ in graph.run("entities/kinds")]
        with without_collection():
            self._lexicon = Lexicon(
                profile_of(graph, row)
                for start in range(0, len(ids), ENTITIES_PER_QUERY)
                for row in profile_rows(graph, ids[start : start + ENTITIES_PER_QUERY])
            )
        self._mark, self._change, self._seconds_to_read = mark, change, time.monotonic() - began

    def _try_to_read(self) -> None:
        with suppress(UnavailableError):
            self._read()


live_lexicon = lru_cache(maxsize=2)(LiveLexicon)
