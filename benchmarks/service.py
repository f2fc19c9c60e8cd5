"""Time the service and the command line beside the usual way, in a home of its own. It needs `wrk`.

Usage: python benchmarks/service.py ARTICLES TRIPLES [neighbors|analyze|start|imports]...

ARTICLES is anything that `politigraph ingest` reads, and TRIPLES a tab-separated file, such as CoDEx-M's.
"""

import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path
from statistics import median
from urllib.parse import quote

import httpx
import py2neo
from commands import COMMAND, served, settings_for
from py2neo.bulk import merge_nodes, merge_relationships

from politigraph.api.tokens import Tokens
from politigraph.core.settings import Settings
from politigraph.ingest.articles.intake import Intake
from politigraph.ingest.web import Web
from politigraph.kg.articles import Article, Entry
from politigraph.kg.entities import profiles
from politigraph.kg.graph import Graph
from politigraph.kg.store import open_store
from politigraph.kg.subgraphs import Triple, read_triples

WORDS, MOST_TRIPLES, ONE_BY_ONE, BATCH = 800, 50_000, 5000, 10_000
WARMING_TURNS = 10


@dataclass(frozen=True)
class Bench:
    graph: Graph
    # With the private server's address and password, as if it were the user's own.
    settings: Settings
    http: httpx.Client
    articles: str
    triples: Path


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def rate(url: str, clients: int) -> float:
    command = ["wrk", "-t1", f"-c{clients}", "-d3s", url]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Non-2xx" not in report
    return float(re.search(r"Requests/sec:\s*(\S+)", report)[1])


@contextmanager
def plain_route(settings: Settings) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, Path(__file__).with_name("plain_route.py"), str(port)]
    with subprocess.Popen(command, env=settings.environment()) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def neighbors(bench: Bench) -> None:
    degrees = Counter(end for head, _, tail in read_triples(bench.graph) for end in (head, tail))
    names = {profile.id: profile.name for profile in profiles(bench.graph)}
    bearers = Counter(names.values())
    ranked = [(names[id], degree) for id, degree in degrees.most_common() if bearers[names[id]] == 1]
    paths = [f"/entities/{quote(name)}/neighbors" for name, _ in ranked]
    with plain_route(bench.settings) as plain:
        urls = (plain, str(bench.http.base_url))
        # Java compiles Neo4j as it runs, and is several times slower until it has.
        for url in urls * WARMING_TURNS:
            rate(url + paths[len(ranked) // 2], 8)
        for place in (len(ranked) // 2, 0):
            for clients in (1, 8):
                turns = [[rate(url + paths[place], clients) for url in urls] for _ in range(3)]
                theirs, ours = map(median, zip(*turns, strict=True))
                job = f"Neighbours, {ranked[place][1]} facts, {clients} clients"
                print(f"| {job} | {theirs:.0f}/s | {ours:.0f}/s | {ours / theirs:.1f}× |", flush=True)
        for _ in range(5):
            # After a write, no answer is kept.
            bench.graph.write("store/set", properties={"benchmark": time.time()})
            sample = random.sample(paths, 500)
            theirs, ours = (
                len(sample) / sum(seconds(bench.http.get, url + path) for path in sample) for url in urls
            )
        print(f"| Neighbours, each entity once | {theirs:.0f}/s | {ours:.0f}/s | {ours / theirs:.1f}× |")


def analyze(bench: Bench) -> None:
    from politigraph.ingest.pipeline import annotator_for
    from politigraph.models.device import choose_device
    from politigraph.models.options import PerspectiveOptions
    from politigraph.models.text.encoder import TextEncoder

    annotator = annotator_for(bench.graph, bench.settings)
    encoder = TextEncoder(PerspectiveOptions().encoder, choose_device(bench.settings.device))
    texts = (item.article.text for item in Intake(Web()).read([bench.articles]) if isinstance(item, Entry))
    cut = (found[0] for text in texts if (found := re.match(rf"(\S+\s+){{{WORDS}}}", text)))

    def alone(article: Article) -> None:
        annotator.parse([article])
        encoder.encode(article.paragraphs)

    def served_whole(text: str) -> None:
        assert "evidence" in bench.http.post("/analyze", json={"text": text}).json()

    turns = [(seconds(alone, Article(text=text)), seconds(served_whole, text)) for text in islice(cut, 23)]
    theirs, ours = map(median, zip(*turns[3:], strict=True))
    print(f"| /analyze, {WORDS} words | {theirs:.3f} s | {ours:.3f} s | {ours / theirs:.2f} of its time |")


def start(bench: Bench) -> None:
    def timed(*command: str) -> float:
        options = {
            "env": settings_for(bench.settings.home).environment(),
            "capture_output": True,
            "check": True,
        }
        return median(seconds(subprocess.run, command, **options) for _ in range(9))

    empty = timed(sys.executable, "-c", "")
    for arguments in (["--help"], ["neighbors", "Ted Cruz"]):
        ours = timed(*COMMAND, *arguments)
        print(f"| politigraph {arguments[0]} | {empty:.2f} s | {ours:.2f} s | {ours - empty:.2f} s more |")


def merge_each(graph: Graph, triples: list[Triple]) -> None:
    with graph.driver.session() as session:
        for head, relation, tail in triples:
            query = f"MERGE (a:Entity {{id: $a}}) MERGE (b:Entity {{id: $b}}) MERGE (a)-[:{relation}]->(b)"
            session.run(query, a=head, b=tail).consume()


def merge_in_bulk(graph: py2neo.Graph, triples: list[Triple]) -> None:
    key, ids = ("Entity", "id"), {end for head, _, tail in triples for end in (head, tail)}
    merge_nodes(graph.auto(), [[id] for id in ids], key, keys=["id"])
    for relation, group in groupby(sorted(triples, key=lambda triple: triple[1]), lambda triple: triple[1]):
        while rows := [(head, {}, tail) for head, _, tail in islice(group, BATCH)]:
            merge_relationships(graph.auto(), rows, relation, start_node_key=key, end_node_key=key)


def imports(bench: Bench) -> None:
    """Last, since it empties the store."""
    graph, http, lines = bench.graph, bench.http, bench.triples.read_text().splitlines()
    triples = [triple for line in lines[:MOST_TRIPLES] if (triple := line.split("\t"))[0] != triple[2]]
    relations = sorted({relation.lower() for _, relation, _ in triples})
    schema = "".join(f'{name} = {{ head = ["item"], tail = ["item"] }}\n' for name in relations)
    old = py2neo.Graph(graph.uri, auth=("neo4j", bench.settings.neo4j_password.get_secret_value()))

    def import_file(rows: list[Triple]) -> None:
        table = "".join("\t".join(row) + "\n" for row in rows)
        assert http.post("/imports/triples", content=table).json()["counts"]["facts_added"] == len(rows)

    def from_empty(work: Callable[[list[Triple]], None], rows: list[Triple]) -> float:
        graph.run("backup/clear")
        http.put("/schema", content=f'kinds = ["item"]\n[relations]\n{schema}').raise_for_status()
        return len(rows) / seconds(work, rows)

    ways = {
        "py2neo's bulk merge": (lambda rows: merge_in_bulk(old, rows), triples),
        "a MERGE for each": (lambda rows: merge_each(graph, rows), triples[:ONE_BY_ONE]),
    }
    turns = [[from_empty(*way) for way in [(import_file, triples), *ways.values()]] for _ in range(4)][1:]
    ours, *others = map(median, zip(*turns, strict=True))
    for name, theirs in zip(ways, others, strict=True):
        job = f"Import {len(triples):,} triples, against {name}"
        print(f"| {job} | {theirs:.0f}/s | {ours:.0f}/s | {ours / theirs:.2f}× |")


def main(articles: str, triples: str, *chosen: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        settings = settings_for(home := Path(folder))
        headers = {"Authorization": f"Bearer {Tokens(settings).create('benchmark')}"}
        with (
            open_store(settings, linger=False) as store,
            served(home, "--no-worker") as (url, _),
            httpx.Client(base_url=url, headers=headers, timeout=600, trust_env=False) as http,
        ):
            # The models load, and the samples are stored, before anything is timed.
            while not any(one["prediction"] for one in http.get("/articles").json()["articles"]):
                time.sleep(1)
            own = Settings(home=home, neo4j_uri=store.graph.uri, neo4j_password=store.lease.instance.password)
            for job in (neighbors, analyze, start, imports):
                if job.__name__ in chosen or not chosen:
                    job(Bench(store.graph, own, http, articles, Path(triples)))


if __name__ == "__main__":
    main(*sys.argv[1:])
