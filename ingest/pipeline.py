"""From articles that have been read to linked articles in Neo4j."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from ..core.progress import Progress, silent
from ..core.records import Keyword, Name, Record
from ..kg.articles import Entry, LinkedEntry, Outcome, store_articles
from ..kg.graph import Graph
from .linking.linker import LiveLexicon, link

ARTICLES_PER_TRANSACTION = 100


class Destination(Record):
    corpus: Name | None = None
    task: Keyword | None = None


@dataclass(frozen=True)
class Ingested:
    added: int
    already_stored: int
    problems: list[str]


def ingest(
    graph: Graph, entries: Sequence[Entry], corpus: str | None, progress: Progress = silent
) -> Ingested:
    """An article is stored whole or not at all, so running a stopped ingest again finishes it."""
    lexicon = LiveLexicon(graph).current()
    outcomes: list[Outcome] = []
    storing: Future[list[Outcome]] | None = None
    # Neo4j writes one batch while the next is linked.
    with ThreadPoolExecutor(1) as writer:
        for start in range(0, len(entries), ARTICLES_PER_TRANSACTION):
            progress("Ingesting articles", len(outcomes), len(entries))
            chunk = entries[start : start + ARTICLES_PER_TRANSACTION]
            batch = [LinkedEntry(entry, link(entry.article, lexicon)) for entry in chunk]
            outcomes += storing.result() if storing else []
            storing = writer.submit(store_articles, graph, batch, corpus)
        outcomes += storing.result() if storing else []
    progress("Ingesting articles", len(outcomes), len(entries))
    counts = Counter(outcomes)
    problems = [
        f"{entry.place}: the id {entry.article.key!r} is taken by another text; choose another"
        for entry, outcome in zip(entries, outcomes, strict=True)
        if outcome is Outcome.ID_TAKEN
    ]
    return Ingested(counts[Outcome.ADDED], counts[Outcome.ALREADY_STORED], problems)
