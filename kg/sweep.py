"""Going through the graph for edits that were made past the product, a part at a time.

It happens only after something else has written. Each part is a transaction of its own, so analysts'
edits go on meanwhile, and a sweep that is stopped is taken up where it was.
"""

from collections import Counter
from collections.abc import Sequence

from ..core.progress import UNKNOWN, Progress, silent
from .audit import findings_in
from .commits import outside_mark
from .editing.draft import OUTSIDE, Draft, drafting
from .graph import Graph

ENTITIES_PER_PART = 2000


def catch_up(graph: Graph, entities: Sequence[str] = ()) -> bool:
    """As much as a request has time for, and at least `entities`. Gives whether that was all.

    The worker does the rest.
    """
    if not is_under_way(graph) and not (_is_due(graph) and _sweep_part(graph)):
        return True

    def look_at(draft: Draft) -> None:
        draft.load_facts(entities)
        draft.commit(OUTSIDE, "outside")

    if entities:
        drafting(graph, look_at)
    return False


def sweep(graph: Graph, progress: Progress = silent) -> None:
    """All of it. What is written elsewhere meanwhile is left for the next one."""
    for _ in range(1 + is_under_way(graph)):
        done, goes_on = 0, is_under_way(graph) or _is_due(graph)
        while goes_on and (goes_on := _sweep_part(graph)):
            progress("Checking entities", done := done + ENTITIES_PER_PART, UNKNOWN)


def is_under_way(graph: Graph) -> bool:
    return "sweep_after" in graph.run("store/state")


def _is_due(graph: Graph) -> bool:
    mark = outside_mark(graph)
    return not mark or mark != graph.run("store/state").get("swept") or bool(graph.run("ledger/due", limit=1))


def _sweep_part(graph: Graph) -> bool:
    """Gives whether there is more. Past the last id come the entities that analysts have edited."""

    def work(draft: Draft) -> bool:
        run = draft.transaction.run
        store, news = run("store/state"), {}
        after = store.get("sweep_after")
        if after is None and (not (mark := outside_mark(graph)) or mark != store.get("swept")):
            run("entities/identify")
            after, news = "", {"swept": mark}
        ids = run("ledger/ids", after=after, limit=ENTITIES_PER_PART) if isinstance(after, str) else []
        is_last = len(ids) < ENTITIES_PER_PART
        if is_last and isinstance(after, str):
            news["strays"] = run("audit/strays")
        checked = {*ids, *run("ledger/due", limit=ENTITIES_PER_PART - len(ids))}
        draft.load_facts(checked)
        draft.load_entities(checked)
        draft.commit(OUTSIDE, "outside")
        problems = Counter(id for id, _ in findings_in(draft, checked))
        run("ledger/checked", entities=[(id, problems.get(id)) for id in checked])
        goes_on = not is_last or bool(run("ledger/due", limit=1))
        run("store/set", properties=news | {"sweep_after": (goes_on or None) if is_last else ids[-1]})
        return goes_on

    return drafting(graph, work)
