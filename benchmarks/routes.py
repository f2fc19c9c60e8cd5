"""Time the routes and pages of a home, and look for scans in the plans of what they run.

Usage: python benchmarks/routes.py HOME [PART OF AN ADDRESS]

Each is asked just after a write, when nothing is kept in memory, and then again.
It edits the home, and undoes that.
"""

import re
import sys
import time
from pathlib import Path
from urllib.parse import quote

import httpx
from commands import python_gb, served, settings_for

from politigraph.api.tokens import Tokens
from politigraph.kg.graph import Graph
from politigraph.kg.store import open_store

ABOUT_AN_ENTITY = """
    /entities/{} /entities/{}/neighbors /entities/{}/neighbors?at=2016-06-01 /entities/{}/articles
    /entities/{}/tuples /entities/{}/history /entities/{}/paths?to=nancy-pelosi /coverage?entity={}&by=month
    /ui/entities/{} /ui/news/{} /ui/changes/{} /ui/picture/{}?at=2016-06-01 /ui/coverage?entity={}
"""
OTHERS = """
    /health /status /metrics /schema /history /review /outlets /unlinked /runs /entities?q=mar /articles
    /tuples /entities/ted-cruz/neighbors?depth=2 /articles?q=border+wall /articles?q=president
    /articles?side=left&since=2018-01-01 /tuples?verb=say /tuples?verb=veto&side=left
    /tuples?actor=donald-trump&verb=sign /coverage?by=outlet /coverage?by=entity /coverage?by=topic
    /articles/{article} /articles/{article}/evidence /tuples?article={article}
    /reconcile?queries={{"q":{{"query":"Ted+Cruz"}}}} /ui /ui/search?q=health /ui/suggest?q=tru /ui/articles
    /ui/articles/{article} /ui/tuples /ui/coverage /ui/coverage.csv?by=entity /ui/feeds /ui/review /ui/history
    /ui/models
"""
BUSIEST = "MATCH (n:Entity) RETURN n.id ORDER BY COUNT { (n)<-[:AFFILIATED_TO|MEMBER_OF]-() } DESC LIMIT 1"


def seconds(http: httpx.Client, method: str, address: str, **options: object) -> tuple[float, httpx.Response]:
    start = time.perf_counter()
    response = http.request(method, address, **options)
    if response.is_error:
        print(address, response.status_code, response.text[:200], file=sys.stderr)
    return time.perf_counter() - start, response


def time_reads(http: httpx.Client, graph: Graph, part: str) -> None:
    article = quote(http.get("/articles?limit=1").json()["articles"][0]["id"], safe="")
    entities = ("ted-cruz", "donald-trump", graph.rows(BUSIEST)[0][0])
    addresses = [address.format(id) for id in entities for address in ABOUT_AN_ENTITY.split()]
    for address in [*addresses, *OTHERS.format(article=article).split()]:
        if part in address:
            # Neo4j plans each statement the first time that it sees it.
            cold = seconds(http, "GET", address)[0]
            graph.write("store/set", properties={"benchmark": time.time()})
            print(
                f"| {address} | {cold:.2f} |",
                *(f"{seconds(http, 'GET', address)[0]:.2f} |" for _ in range(2)),
                flush=True,
            )


def time_edits(http: httpx.Client) -> None:
    fact = {"head": "Ted Cruz", "relation": "from", "tail": "Ohio", "source": "a benchmark"}
    for _ in range(2):
        added, response = seconds(http, "POST", "/triples", json=fact)
        undone = seconds(http, "POST", f"/history/{response.headers['Change-Id']}/undo")[0]
        analysed = seconds(
            http, "POST", "/analyze", json={"text": "Ted Cruz urged the Senate to vote. " * 10}
        )[0]
    print(f"Adding a fact: {added:.2f} s. Undoing that: {undone:.2f} s. Then an analysis: {analysed:.2f} s.")


def list_scans(graph: Graph) -> None:
    """From Neo4j's own record of what it has run."""
    plans = {
        row["data"]["query"]: row["data"]["queryExecutionPlan"]
        for row in graph.rows("CALL db.stats.retrieve('QUERIES')")
    }
    for text, plan in plans.items():
        if scans := set(re.findall(r"'operator': '(\w*Scan)", str(plan))):
            print(*scans, "in", " ".join(text.split())[:140])


def main(folder: str, part: str = "") -> None:
    settings = settings_for(home := Path(folder).resolve())
    token = Tokens(settings).create("benchmark")
    with (
        open_store(settings, linger=False) as store,
        served(home, "--no-worker") as (url, process),
        httpx.Client(
            base_url=url, headers={"Authorization": f"Bearer {token}"}, timeout=600, trust_env=False
        ) as http,
    ):
        time_edits(http)
        print("| Address | First ever | After a write | Again |\n|---|---|---|---|")
        time_reads(http, store.graph, part)
        print(f"The server holds {python_gb(process):.2f} GB.")
        list_scans(store.graph)
        store.graph.write("store/set", properties={"benchmark": None})
    Tokens(settings).revoke("benchmark")


if __name__ == "__main__":
    main(*sys.argv[1:])
