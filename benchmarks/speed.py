"""Time each part of Politigraph beside the usual way, on the CPU, in a home of its own.

Usage: python benchmarks/speed.py ARTICLES [parse] [subgraphs] [encoder] [kgap]

ARTICLES is anything that `politigraph ingest` reads. With no rows named, it times them all.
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
from politigraph.ingest.parser_model import parser_model
from politigraph.ingest.pipeline import Destination, ingest
from politigraph.ingest.web import Web
from politigraph.kg.articles import Entry
from politigraph.kg.entities import profiles
from politigraph.kg.graph import Graph
from politigraph.kg.news.labels import Labelled
from politigraph.kg.store import open_store
from politigraph.kg.subgraphs import Subgraph, read_subgraphs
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
ROWS = ("parse", "subgraphs", "encoder", "kgap")
PARAGRAPHS, ENTITY_WIDTH, TEXT_WIDTH = 200, 200, 768


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def report(job: str, theirs: float, ours: float) -> None:
    print(f"| {job} | {theirs:.2f} s | {ours:.2f} s | {theirs / ours:.1f}× |", flush=True)


def compare(
    job: str, theirs: Callable[[], object], ours: Callable[[], object], turns: int = 3, warming: int = 1
) -> None:
    """The median of some turns each, taken alternately."""
    times = [(seconds(theirs), seconds(ours)) for _ in range(warming + turns)][warming:]
    report(job, *map(median, zip(*times, strict=True)))


def time_parsing(graph: Graph, settings: Settings, entries: list[Entry]) -> None:
    paragraphs = [text for entry in entries for text in entry.article.paragraphs]
    # First, since Politigraph's parser changes how spaCy multiplies matrices for the whole process.
    theirs = seconds(lambda: usual.parse(parser_model(settings), paragraphs))
    words = sum(len(text.split()) for text in paragraphs)
    for server in ("just started", "warm"):
        graph.rows("MATCH (n:Article|Paragraph|Tuple) CALL (n) { DETACH DELETE n } IN TRANSACTIONS")
        ours = seconds(lambda: ingest(graph, settings, entries, Destination()))
        report(f"Parse, link, extract and store {words} words, Neo4j {server}", theirs, ours)


def time_encoder(entries: list[Entry]) -> None:
    texts = [text for entry in entries for text in entry.article.paragraphs]
    texts = random.Random(0).sample(texts, min(PARAGRAPHS, len(texts)))
    encoder, plain = TextEncoder(OPTIONS.encoder, CPU), usual.Encoder(OPTIONS.encoder)
    exact, ours = plain.encode(texts), encoder.encode(texts)
    # All of an encoder's vectors point much the same way, so a plain cosine would hide any damage.
    cosines = torch.cosine_similarity(*(torch.from_numpy(one - exact.mean(0)) for one in (exact, ours)))
    job = f"Encode {len(texts)} paragraphs, centred cosine {cosines.mean():.4f}, least {cosines.min():.4f}"
    compare(job, partial(plain.encode, texts), partial(encoder.encode, texts), warming=0)


def time_kgap(subgraphs: list[Subgraph], entities: list[str]) -> None:
    """A step takes as long whatever the vectors and the labels hold."""
    inputs = Inputs(
        [read(subgraph, {}, OPTIONS) for subgraph in subgraphs],
        lambda texts: torch.randn(len(texts), TEXT_WIDTH).half().numpy(),
        EntityVectors.of(entities, torch.randn(len(entities), ENTITY_WIDTH).numpy(), []),
    )
    rows, graphs = np.arange(len(subgraphs)), inputs.once(ArticleGraphs.of)
    articles = [Labelled(str(row), "timing", "ab"[row % 2]) for row in rows]
    flat = [usual.flatten(graphs.batch(rows[[row]], rows[:0]), row % 2) for row in range(len(rows))]
    # The default width, and the paper's.
    for hidden, turns in ((OPTIONS.hidden, 9), (512, 3)):
        options = PerspectiveOptions(hidden=hidden, batch_size=16)
        ours = KGAPMember.epochs(Lesson(inputs, articles, options, CPU), rows, silent)
        for precision in ("bfloat16", "float32"):
            stock = usual.StockKGAP(TEXT_WIDTH, ENTITY_WIDTH, hidden)
            theirs = usual.epochs(stock, flat, in_bfloat16=precision == "bfloat16")
            job = f"An epoch of KGAP on {len(rows)} articles, {hidden} wide, against RGCNConv in {precision}"
            compare(job, partial(next, theirs), partial(next, ours), turns)


def main(articles: str, *rows: str) -> None:
    wanted = set(rows or ROWS)
    if unknown := wanted.difference(ROWS):
        sys.exit(f"There is no row {unknown.pop()}. Choose among {', '.join(ROWS)}.")
    entries = [item for item in Intake(Web()).read([articles]) if isinstance(item, Entry)]
    print("| Job | Usual way | Politigraph | Ratio |\n|---|---|---|---|")
    if wanted != {"encoder"}:
        ids = [entry.article.key for entry in entries]
        with tempfile.TemporaryDirectory() as home:
            settings = Settings(home=Path(home), neo4j_uri=None)
            with open_store(settings, linger=False) as store:
                graph = store.graph
                if "parse" in wanted:
                    time_parsing(graph, settings, entries)
                else:
                    ingest(graph, settings, entries, Destination())
                ours = partial(read_subgraphs, graph, ids)
                if "subgraphs" in wanted:
                    compare(f"Read {len(ids)} subgraphs", partial(usual.read_subgraphs, graph, ids), ours)
                subgraphs, entities = list(ours().values()), [profile.id for profile in profiles(graph)]
        if "kgap" in wanted:
            time_kgap(subgraphs, entities)
    if "encoder" in wanted:
        time_encoder(entries)


if __name__ == "__main__":
    main(*sys.argv[1:])
