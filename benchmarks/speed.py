"""Time each part of Politigraph beside the usual way, on the CPU, in a home of its own.

Usage: python benchmarks/speed.py ARTICLES    (anything that `politigraph ingest` reads)
"""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import torch
import usual

from politigraph.core.progress import silent
from politigraph.core.settings import Settings
from politigraph.ingest.articles.intake import Intake
from politigraph.ingest.importers import IMPORTERS, import_files
from politigraph.ingest.inputs import InputFile
from politigraph.ingest.parser_model import parser_model
from politigraph.ingest.pipeline import Destination, ingest
from politigraph.ingest.web import Web
from politigraph.kg.articles import Entry
from politigraph.kg.entities import profiles
from politigraph.kg.graph import Graph
from politigraph.kg.neighbors import NeighborQuery, neighbors
from politigraph.kg.news.labels import Labelled
from politigraph.kg.store import open_store
from politigraph.kg.subgraphs import read_subgraphs, read_triples
from politigraph.models.kgap.entity_vectors import EntityVectors
from politigraph.models.kgap.graphs import ArticleGraphs
from politigraph.models.kgap.member import KGAPMember
from politigraph.models.options import PerspectiveOptions
from politigraph.models.perspective.inputs import Inputs
from politigraph.models.perspective.member import Lesson
from politigraph.models.perspective.reading import read
from politigraph.models.text.encoder import TextEncoder

CPU = torch.device("cpu")
OPTIONS = PerspectiveOptions()


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def report(job: str, theirs: float, ours: float) -> None:
    print(f"| {job} | {theirs:.2f} s | {ours:.2f} s | {theirs / ours:.1f}× |", flush=True)


def compare(job: str, theirs: Callable[[], object], ours: Callable[[], object]) -> None:
    """The median of three turns each, after one to warm up."""
    turns = [(seconds(theirs), seconds(ours)) for _ in range(4)][1:]
    report(job, *map(median, zip(*turns, strict=True)))


def time_database(graph: Graph, settings: Settings, entries: list[Entry]) -> None:
    paragraphs = [text for entry in entries for text in entry.article.paragraphs]
    # First, since Politigraph's parser changes how spaCy multiplies matrices for the whole process.
    theirs = seconds(lambda: usual.parse(parser_model(settings), paragraphs))
    words = sum(len(text.split()) for text in paragraphs)
    for server in ("just started", "warm"):
        graph.rows("MATCH (n:Article|Paragraph|Tuple) CALL (n) { DETACH DELETE n } IN TRANSACTIONS")
        ours = seconds(lambda: ingest(graph, settings, entries, Destination()))
        report(f"Parse, link, extract and store {words} words, Neo4j {server}", theirs, ours)
    ids = [entry.article.key for entry in entries]
    compare(
        "Read their subgraphs", lambda: usual.read_subgraphs(graph, ids), lambda: read_subgraphs(graph, ids)
    )
    everyone = [profile.name for profile in profiles(graph)]
    names = random.Random(0).sample([name for name in everyone if everyone.count(name) == 1], 300)
    compare(
        f"Neighbours of {len(names)} entities, by name",
        lambda: [usual.neighbors(graph, name) for name in names],
        lambda: [neighbors(graph, name, NeighborQuery()) for name in names],
    )


def time_models(graph: Graph, entries: list[Entry]) -> None:
    texts = [text for entry in entries for text in entry.article.paragraphs][:200]
    encoder, plain = TextEncoder(OPTIONS.encoder, CPU), usual.Encoder(OPTIONS.encoder)
    compare(f"Encode {len(texts)} paragraphs", partial(plain.encode, texts), partial(encoder.encode, texts))

    # A step takes as long whatever the vectors hold.
    subgraphs = read_subgraphs(graph, [entry.article.key for entry in entries]).values()
    ids = [profile.id for profile in profiles(graph)]
    inputs = Inputs(
        [read(subgraph, {}, OPTIONS) for subgraph in subgraphs],
        lambda texts: torch.randn(len(texts), encoder.width).half().numpy(),
        EntityVectors.of(ids, torch.randn(len(ids), 200).numpy(), []),
    )
    rows, graphs = np.arange(len(subgraphs)), inputs.once(ArticleGraphs.of)
    articles = [Labelled(str(row), "timing", "ab"[row % 2]) for row in rows]
    epochs = KGAPMember.epochs(Lesson(inputs, articles, OPTIONS, CPU), rows, silent)
    stock = usual.StockKGAP(encoder.width, 200, OPTIONS.hidden)
    flat = [usual.flatten(graphs.batch(row, rows[:0])) for row in rows[:, None]]
    for at_once in (1, 16):
        theirs = partial(usual.train_epoch, stock, flat, at_once)
        compare(f"An epoch of KGAP, against RGCNConv on {at_once} at a time", theirs, partial(next, epochs))


def time_import(graph: Graph) -> None:
    """Last, since it empties the store."""
    triples = [fact for fact in read_triples(graph) if fact[1] != "affiliated_to"]
    table = InputFile("facts.tsv", "".join("\t".join(fact) + "\n" for fact in triples).encode())
    options = IMPORTERS["triples"].options()

    def from_empty(work: Callable[[], object]) -> float:
        graph.run("backup/clear")
        return seconds(work)

    for _ in range(2):
        theirs = from_empty(lambda: usual.merge_each(graph, triples))
        ours = from_empty(lambda: import_files(graph, "triples", [table], options, "benchmark"))
    report(f"Import {len(triples)} triples", theirs, ours)


def main(articles: str) -> None:
    entries = [item for item in Intake(Web()).read([articles]) if isinstance(item, Entry)]
    print("| Job | Usual way | Politigraph | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=Path(home), neo4j_uri=None)
        with open_store(settings, linger=False) as store:
            time_database(store.graph, settings, entries)
            time_models(store.graph, entries)
            time_import(store.graph)


if __name__ == "__main__":
    main(*sys.argv[1:])
