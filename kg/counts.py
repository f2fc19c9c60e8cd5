"""How much a store holds."""

from ..core.records import Record
from .graph import Runner


class Counts(Record):
    entities: int
    facts: int
    articles: int
    tuples: int = 0
    corpora: dict[str, int]


def count(graph: Runner) -> Counts:
    counts = graph.run("store/counts")
    return Counts(**counts | {"corpora": dict(counts["corpora"])})
