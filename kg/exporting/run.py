"""Choosing what to export, and how."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import IO, Annotated, Literal

from pydantic import BeforeValidator, Field

from ...core.dates import Day
from ...core.records import Record
from ..graph import Graph
from ..snapshot import Snapshot, read_snapshot
from .networks import write_graphml, write_ntriples
from .tables import write_delimited, write_jsonl, write_xlsx

# Each format's media type and writer.
FORMATS: dict[str, tuple[str, Callable[[Snapshot, IO[bytes]], None]]] = {
    "csv": ("text/csv", partial(write_delimited, delimiter=",")),
    "tsv": ("text/tab-separated-values", partial(write_delimited, delimiter="\t")),
    "xlsx": ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", write_xlsx),
    "jsonl": ("application/jsonl", write_jsonl),
    "nt": ("application/n-triples", write_ntriples),
    "graphml": ("application/graphml+xml", write_graphml),
}
SPELLINGS = {"ntriples": "nt", "n-triples": "nt", "ndjson": "jsonl"}
Format = Annotated[
    Literal["csv", "tsv", "xlsx", "jsonl", "nt", "graphml"],
    BeforeValidator(lambda name: SPELLINGS.get(str(name).lower(), str(name).lower())),
]


class ExportQuery(Record):
    format: Format = "csv"
    at: Day | None = Field(default=None, description="Only the facts that held on this date.")


def export_triples(graph: Graph, query: ExportQuery, file: IO[bytes]) -> int:
    """Gives the number of facts written."""
    snapshot = read_snapshot(graph, query.at)
    facts = [fact for fact in snapshot.facts if fact.relation in snapshot.schema.relations]
    facts.sort(key=lambda fact: (*fact[:3], fact.start or "", fact.end or "", str(fact.score), str(fact.id)))
    _, write = FORMATS[query.format]
    write(replace(snapshot, facts=facts), file)
    return len(facts)
