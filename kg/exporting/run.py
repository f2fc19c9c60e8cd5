"""Choosing what to export, and how."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import IO, Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ...core.dates import Day
from ...core.records import Record
from ..graph import Graph
from ..news.stored_articles import ArticleFilter, article_rows
from ..news.stored_tuples import TupleFilter, tuple_rows
from ..snapshot import read_snapshot
from .facts import COLUMNS, fact_rows
from .networks import write_graphml, write_ntriples
from .tables import TABLE_WRITERS

MEDIA_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "jsonl": "application/jsonl",
    "nt": "application/n-triples",
    "graphml": "application/graphml+xml",
}
NETWORK_WRITERS = {"nt": write_ntriples, "graphml": write_graphml}
TUPLE_COLUMNS = (
    *("subject", "predicate", "object", "extra", "negated", "modality", "attributed_to", "sentence"),
    *("outlet", "side", "date", "title", "url", "article", "subjects", "objects", "lemma", "clause_type"),
    *("passive", "confidence", "corrected", "rejected", "id"),
)
ARTICLE_COLUMNS = ("id", "title", "text", "url", "date", "authors", "outlet", "side", "topic", "label")
SPELLINGS = {"ntriples": "nt", "n-triples": "nt", "ndjson": "jsonl"}
Format = Annotated[
    Literal["csv", "tsv", "xlsx", "jsonl", "nt", "graphml"],
    BeforeValidator(lambda name: SPELLINGS.get(str(name).lower(), str(name).lower())),
]


class ExportQuery(Record):
    format: Format = "csv"
    at: Day | None = Field(default=None, description="Only the facts that held on this date.")


class TupleExport(TupleFilter):
    format: Literal["csv", "tsv", "xlsx", "jsonl"] = "csv"


class ArticleExport(ArticleFilter):
    # A spreadsheet's cell is too short for many an article.
    format: Literal["csv", "tsv", "jsonl"] = "jsonl"


def export_triples(graph: Graph, query: ExportQuery, file: IO[bytes]) -> int:
    """Gives the number of facts written."""
    snapshot = read_snapshot(graph, query.at)
    facts = [fact for fact in snapshot.facts if fact.relation in snapshot.schema.relations]
    facts.sort(key=lambda fact: (*fact[:3], fact.start or "", fact.end or "", str(fact.score), str(fact.id)))
    snapshot = replace(snapshot, facts=facts)
    if query.format in TABLE_WRITERS:
        TABLE_WRITERS[query.format](COLUMNS, fact_rows(snapshot), file)
    else:
        NETWORK_WRITERS[query.format](snapshot, file)
    return len(facts)


def export_tuples(graph: Graph, query: TupleExport, file: IO[bytes]) -> int:
    return _write_counted(query.format, TUPLE_COLUMNS, tuple_rows(graph, query), file)


def export_articles(graph: Graph, query: ArticleExport, file: IO[bytes]) -> int:
    return _write_counted(query.format, ARTICLE_COLUMNS, article_rows(graph, query), file)


def _write_counted(
    format: str, columns: Sequence[str], rows: Iterable[dict[str, Any]], file: IO[bytes]
) -> int:
    counter = count()
    TABLE_WRITERS[format](columns, (row for row, _ in zip(rows, counter, strict=False)), file)
    return next(counter)
