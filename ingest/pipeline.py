"""From articles that have been read to linked articles and their tuples in Neo4j."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress
from typing import Any

from pydantic import Field

from ..core.dates import parse_date
from ..core.progress import UNKNOWN, Progress, silent
from ..core.records import Keyword, Name, Record
from ..core.settings import Settings
from ..kg.articles import Article, Entry
from ..kg.graph import Graph
from ..kg.news.relinking import store_links
from ..kg.news.stored_articles import get_article
from ..kg.news.storing import Outcome, seen_before, store_articles
from .annotator import Annotator
from .articles.entries import Item, failure
from .articles.language import foreign_language, not_english
from .linking.live_lexicon import live_lexicon
from .parser_model import parser_model

# About a second of parsing.
CHARACTERS_PER_BATCH = 60_000
ARTICLES_PER_BATCH = 200
MOST_LISTED = 1000


class Destination(Record):
    corpus: Name | None = Field(default=None, description="A name to train or evaluate on these articles by.")
    task: Keyword | None = Field(default=None, description="What their labels are for, if not perspective.")


class Ingested(Record):
    id: str | None = Field(description="Where there was one article, its id.")
    added: int
    skipped: int
    failed: int
    reasons: dict[str, int] = Field(description="Why articles were skipped, or added only in part.")
    articles: list[Outcome] = Field(description="The first 1,000 that failed, and the first 1,000 others.")
    added_ids: list[str] = Field(default=[], exclude=True)


def annotator_for(graph: Graph, settings: Settings, progress: Progress = silent) -> Annotator:
    return Annotator(parser_model(settings, progress), live_lexicon(graph).current())


def ingest(
    graph: Graph,
    settings: Settings,
    items: Iterable[Item],
    destination: Destination,
    progress: Progress = silent,
) -> Ingested:
    """A batch is stored whole or not at all, so running a stopped ingest again finishes it."""
    tally = _Tally(progress)

    def prepared(batch: list[Item]) -> tuple[tuple[list[Item], list[bool]], list[Article]]:
        batch = [_checked(item, destination) for item in batch]
        entries = [item for item in batch if isinstance(item, Entry)]
        are_new = [seen is None for seen in seen_before(graph, entries)]
        return (batch, are_new), [entry.article for entry in compress(entries, are_new)]

    annotator = annotator_for(graph, settings, progress)
    for (batch, are_new), findings in annotator.in_parallel(map(prepared, _batches(items)), settings):
        found, entries = iter(findings), [item for item in batch if isinstance(item, Entry)]
        pairs = [
            (entry, next(found) if is_new else None) for entry, is_new in zip(entries, are_new, strict=True)
        ]
        unfetched = [item.id for item in batch if isinstance(item, Outcome) and item.id]
        stored = iter(
            store_articles(graph, pairs, destination.corpus, unfetched) if pairs or unfetched else ()
        )
        for item in batch:
            tally.add(item if isinstance(item, Outcome) else next(stored), item)
    return tally.result()


def relink(
    graph: Graph, settings: Settings, ids: list[str] | None = None, progress: Progress = silent
) -> int:
    """Link stored articles, or all, against the graph as it now is. Gives how many changed."""
    for id in ids or ():
        get_article(graph, id)
    wanted: list[str] = ids or graph.run("articles/ids")
    done = changed = 0
    stored = (
        Entry(Article.model_construct(**row), row["id"])
        for start in range(0, len(wanted), ARTICLES_PER_BATCH)
        for row in _stored(graph, wanted[start : start + ARTICLES_PER_BATCH])
    )
    batches = ([entry.article for entry in batch] for batch in _batches(stored))
    annotator = annotator_for(graph, settings, progress)
    for articles, findings in annotator.in_parallel(((batch, batch) for batch in batches), settings):
        changed += store_links(graph, list(zip(articles, findings, strict=True)))
        progress("Relinking articles", done := done + len(articles), len(wanted))
    return changed


def _stored(graph: Graph, ids: list[str]) -> Iterator[dict[str, Any]]:
    for row in graph.run("articles/texts", ids=ids):
        yield row | {"date": row["date"] and parse_date(row["date"])}


def _checked(item: Item, destination: Destination) -> Item:
    if isinstance(item, Outcome):
        return item
    # A benchmark keeps all its rows, so that its scores can be compared with others'.
    is_benchmark = item.fold is not None or item.split is not None
    if not is_benchmark and (language := foreign_language(item.article.text)):
        return failure(item.place, not_english(language))
    return replace(item, task=destination.task) if destination.task else item


def _batches[T](items: Iterable[T]) -> Iterator[list[T]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += len(item.article.text) if isinstance(item, Entry) else 0
        if size >= CHARACTERS_PER_BATCH or len(batch) == ARTICLES_PER_BATCH:
            yield batch
            batch, size = [], 0
    yield from [batch] * bool(batch)


class _Tally:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._statuses: Counter[str] = Counter()
        self._reasons: Counter[str] = Counter()
        self._listed: list[Outcome] = []
        self._added: list[str] = []

    def add(self, outcome: Outcome, item: Item) -> None:
        if outcome.status == "added" and isinstance(item, Entry) and item.is_excerpt:
            outcome = replace(outcome, reason="only its feed's summary was stored")
        self._statuses[outcome.status] += 1
        self._added += [outcome.id] if outcome.status == "added" and outcome.id else []
        failed = self._statuses["failed"]
        if (failed if outcome.status == "failed" else self._statuses.total() - failed) <= MOST_LISTED:
            self._listed.append(outcome)
        if outcome.reason and outcome.status != "failed":
            self._reasons[outcome.reason] += 1
        self._progress("Ingesting articles", self._statuses.total(), UNKNOWN)

    def result(self) -> Ingested:
        total = self._statuses.total()
        self._progress("Ingesting articles", total, total)
        return Ingested(
            id=self._listed[0].id if total == 1 else None,
            **{status: self._statuses[status] for status in ("added", "skipped", "failed")},
            reasons=dict(self._reasons),
            articles=self._listed,
            added_ids=self._added,
        )
