"""How quickly the graph answers while the same machine analyses, ingests or trains.

Usage: python benchmarks/busy.py HOME ARTICLES

It stores ARTICLES in the home, and cancels the training that it starts.
"""

import random
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from pathlib import Path
from statistics import quantiles
from threading import Event

import httpx
from commands import COMMAND, python_gb, served, settings_for

from politigraph.api.tokens import Tokens
from politigraph.kg.datasets import STARTER_FOLDER, Dataset

SECONDS, ANALYSTS = 20, 2
PARAGRAPH = "In week {} Ted Cruz urged the Senate to vote on the border bill, and Nancy Pelosi objected. " * 4


@contextmanager
def analysing(http: httpx.Client) -> Iterator[None]:
    def analyse() -> None:
        while not enough.is_set():
            text = "\n".join(PARAGRAPH.format(*random.sample(range(10**6), 4)) for _ in range(12))
            http.post("/analyze", json={"text": text}).raise_for_status()

    enough = Event()
    with ThreadPoolExecutor() as pool:
        analysts = [pool.submit(analyse) for _ in range(ANALYSTS)]
        yield
        enough.set()
        for analyst in analysts:
            analyst.result()


@contextmanager
def ingesting(http: httpx.Client, home: Path, articles: str) -> Iterator[None]:
    before = http.get("/articles").json()["total"]
    command = [*COMMAND, "ingest", articles, "--no-predict"]
    with subprocess.Popen(command, env=settings_for(home).environment(), stdout=subprocess.DEVNULL) as ingest:
        while ingest.poll() is None and http.get("/articles").json()["total"] == before:
            time.sleep(2)
        yield
        assert ingest.poll() is None, "The ingest ended too soon. Give it more articles that are new."
        ingest.terminate()


@contextmanager
def training(http: httpx.Client) -> Iterator[None]:
    job = http.post("/train", json={"model": "embeddings"}).raise_for_status().json()["id"]
    while "epoch" not in str((state := http.get(f"/jobs/{job}").json())["progress"]):
        assert state["status"] in ("queued", "running"), state
        time.sleep(1)
    yield
    http.delete(f"/jobs/{job}").raise_for_status()


def main(folder: str, articles: str) -> None:
    tokens = Tokens(settings_for(home := Path(folder).resolve()))
    headers = {"Authorization": f"Bearer {tokens.create('benchmark')}"}
    ids = [entity.id for entity in Dataset.read(STARTER_FOLDER).entities if entity.type == "person"]
    with (
        served(home) as (url, server),
        httpx.Client(base_url=url, headers=headers, timeout=600, trust_env=False) as http,
    ):
        http.post("/analyze", json={"text": PARAGRAPH})
        print(
            "| While | Median | 99th percentile | Longest | The server and its jobs |\n|---|---|---|---|---|"
        )
        for name, load in {
            "Training": training(http),
            "Analysing": analysing(http),
            "Ingesting": ingesting(http, home, articles),
            "Only the worker runs": nullcontext(),
        }.items():
            with load:
                times, held, end = [], 0.0, time.monotonic() + SECONDS
                while time.monotonic() < end:
                    # A page size of its own, so that the answer is seldom in memory.
                    address = f"/entities/{random.choice(ids)}/neighbors?limit={random.randint(50, 150)}"
                    times.append(http.get(address).raise_for_status().elapsed.total_seconds() * 1000)
                    held = max(held, python_gb(server))
                    time.sleep(0.05)
            cuts = quantiles(times, n=100, method="inclusive")
            figures = (f"{one:.0f} ms |" for one in (cuts[49], cuts[98], max(times)))
            print(f"| {name} |", *figures, f"{held:.1f} GB |", flush=True)
    tokens.revoke("benchmark")


if __name__ == "__main__":
    main(*sys.argv[1:])
