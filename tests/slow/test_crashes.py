"""`kill -9` for each process in the middle of each kind of work. The tests share one home, as a user's do."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count as numbers
from threading import Event

import httpx
import psutil
import pytest
from faults import Site, has_ended, in_the_way, processes_on, started, suspended

from politigraph.core.settings import Settings
from politigraph.kg.counts import count
from politigraph.kg.graph import Graph
from politigraph.kg.sweep import sweep

from desk import SEED, Desk
from support import eventually, json_lines, labelled_articles, run, web_server

pytestmark = pytest.mark.slow
each_victim = pytest.mark.parametrize("victim", ["api", "neo4j"])
# Three batches, which are enough for parsing to get processes of its own.
ARTICLES, LATE = 450, 420
LATE_AUTHOR = "MERGE (n:Creator {name: 'Lee Late'})"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = Settings(
        home=tmp_path_factory.mktemp("crashes"), starter_graph=False, neo4j_linger=300, workers=2
    )
    with Site(settings) as site:
        site.start_api("--no-worker")
        address = f"bolt://127.0.0.1:{site.neo4j.ports.bolt}"
        site.graph = site.enter_context(closing(Graph(address, "neo4j", site.neo4j.password)))
        Desk(site.graph).load(SEED + "".join(f"Member {n},from,State {n % 9},,,\n" for n in range(150)))
        yield site
    eventually(lambda: not processes_on(settings))


@pytest.fixture
def graph(site):
    yield site.graph
    site.graph.rows("MATCH (n:Article|Paragraph|Tuple|Feed|Creator) DETACH DELETE n")


@pytest.fixture
def worker(site):
    """Only where it is needed, since it would spend its time on judging the articles."""
    site.start_worker()
    yield
    site.worker.terminate()
    site.worker.wait()


@pytest.fixture
def clients():
    with ThreadPoolExecutor(4) as pool:
        yield pool


def kill(site, victim):
    """Wait for its children to end too, and give them."""
    process = site.neo4j.process() if victim == "neo4j" else psutil.Process(getattr(site, victim).pid)
    children = process.children(recursive=True)
    # The keeper serves whoever else has a lease.
    spared = [] if victim == "neo4j" else [java := site.neo4j.process(), java.parent()]
    process.kill()
    eventually(lambda: all(has_ended(one) for one in (process, *children) if one not in spared))
    return children


def recover(site, victim):
    """Neo4j comes back by itself."""
    if victim == "api":
        site.start_api("--no-worker")
    elif victim == "worker":
        site.start_worker()
    eventually(lambda: site.http.get("/health").status_code == 200)


def status_of(send, *arguments, **options):
    with suppress(httpx.TransportError):
        return send(*arguments, **options).status_code
    return None


def assert_history_agrees(graph):
    """A change that reached the graph and not the ledger would show as an edit from outside."""
    graph.run("store/set", properties={"swept": None})
    sweep(graph)
    assert graph.rows("MATCH (change:Change {action: 'outside'}) RETURN change.summary") == []


@each_victim
def test_each_acknowledged_edit_is_there_once_and_no_other_is_there_in_part(site, graph, clients, victim):
    answers, stopping, http = {}, Event(), site.http

    def edit(client):
        for number in numbers():
            name = f"Writer {victim} {client} {number}"
            # As a namesake, it would be added again if its edit were repeated.
            person = {"op": "add_entity", "name": name, "type": "person", "namesake": True}
            fact = {"op": "add_triple", "head": name, "relation": "from", "tail": "Ohio"}
            answers[name] = status_of(http.post, "/batch", json={"edits": [person, fact], "reason": name})
            if stopping.wait(0 if answers[name] == 200 else 0.5):
                return

    editing = [clients.submit(edit, client) for client in range(4)]
    try:
        eventually(lambda: len(answers) > 20)
        kill(site, victim)
        recover(site, victim)
    finally:
        stopping.set()
    assert [future.result() for future in editing] == [None] * 4
    assert set(answers.values()) == {200, 503 if victim == "neo4j" else None}

    def stored(pattern, name):
        found = graph.rows(f"MATCH {pattern} WHERE {name} IN $sent RETURN {name}", sent=list(answers))
        return Counter(name for (name,) in found)

    people = stored("(n:Person)", "n.name")
    assert people == stored("(n:Person)-[:FROM]->()", "n.name") == stored("(n:Change)", "n.reason")
    assert set(people.values()) == {1}
    assert {name for name, status in answers.items() if status == 200} <= people.keys()
    assert_history_agrees(graph)


@each_victim
def test_an_import_that_is_cut_short_leaves_nothing_and_can_be_sent_again(site, graph, clients, victim):
    rows = "".join(f"Guest {victim} {number},from,Utah\n" for number in range(300))
    table, before = f"head,relation,tail\nAda Vale,from,Land of {victim}\n{rows}", Desk(graph).everything()
    # The ledger is written after the entities and the facts.
    with in_the_way(graph, "MATCH (n:Ledger {id: 'ada-vale'})") as wait_until_reached:
        sent = clients.submit(status_of, site.http.post, "/imports/triples", content=table)
        wait_until_reached()
        kill(site, victim)
        assert sent.result() in (503, None)
    recover(site, victim)
    assert Desk(graph).everything() == before
    assert site.http.post("/imports/triples", content=table).json()["counts"]["facts_added"] == 301
    assert_history_agrees(graph)


def articles():
    """Only a late one has an author, so a lock on that stops the ingest there."""
    rows = list(labelled_articles(ARTICLES))
    rows[LATE]["author"] = "Lee Late"
    return rows


def assert_only_whole_articles(graph, labels=1):
    broken = """MATCH (article:Article)
        WHERE COUNT { (article)-->(:Paragraph) } <> 2 OR COUNT { (article)-->(:Label) } <> $labels
            OR NOT EXISTS { (article)-->(:Paragraph)--(:Tuple) } RETURN article.id"""
    assert graph.rows(broken, labels=labels) == []
    assert graph.rows("RETURN COUNT { (:Paragraph) }")[0][0] == 2 * count(graph).articles


@pytest.mark.parametrize("victim", ["api", "neo4j", "command"])
def test_an_ingest_that_is_cut_short_leaves_whole_articles_and_is_finished_by_running_it_again(
    site, graph, clients, tmp_path, victim
):
    (path := tmp_path / "news.jsonl").write_text(json_lines(articles()))
    command = ("ingest", path, "--no-predict", "--json")
    with in_the_way(graph, LATE_AUTHOR) as wait_until_reached:
        if victim == "api":
            clients.submit(status_of, site.http.post, "/articles", content=path.read_bytes())
        else:
            site.command = site.enter_context(started(site.settings, *command))
        wait_until_reached()
        children = kill(site, victim)
        assert site.command.wait() == 3 if victim == "neo4j" else len(children) >= 2
    recover(site, victim)
    assert_only_whole_articles(graph)
    again = json.loads(run(site.settings, *command).stdout)
    assert again["skipped"] and again["added"] + again["skipped"] == count(graph).articles == ARTICLES
    assert_only_whole_articles(graph)


def test_a_worker_that_is_killed_in_a_poll_takes_the_feed_up_again(site, graph, worker):
    def item(row):
        html = "<p>" + row["text"].replace("\n", "</p><p>") + "</p>"
        author = f"<author>{row['author']}</author>" if "author" in row else ""
        return f"<item>{author}<description><![CDATA[{html}]]></description></item>"

    feed = "".join(map(item, articles()))
    with web_server(lambda request: request.reply(f"<rss>{feed}</rss>")) as url:
        with in_the_way(graph, LATE_AUTHOR) as wait_until_reached:
            run(site.settings, "feeds", "add", url)
            wait_until_reached()
            kill(site, "worker")
        assert_only_whole_articles(graph, labels=0)
        recover(site, "worker")
        assert eventually(lambda: site.http.get("/feeds").json()["feeds"][0]["result"]).endswith(" 0 failed.")
    assert count(graph).articles == ARTICLES
    assert_only_whole_articles(graph, labels=0)


@pytest.mark.parametrize(("victim", "error"), [("worker", "start the job again"), ("job", "code -9")])
def test_a_training_that_is_killed_fails_its_job_and_leaves_no_run(site, worker, victim, error):
    before = site.runs()
    job_id, site.job = site.training(site.worker)
    kill(site, victim)
    assert error in site.served.job_when(job_id, "failed")["error"]
    assert site.runs() == before
    recover(site, victim)


def test_requests_get_503_without_neo4j_and_a_training_outlives_it_and_the_api(site, worker):
    job_id, training = site.training(site.worker)
    with suspended(training):
        # The keeper would have it back before the requests were through.
        with suspended(site.neo4j.process().parent()):
            kill(site, "neo4j")
            answers = [
                site.http.get("/health"),
                site.http.get("/entities/Ohio/neighbors"),
                site.http.post("/entities", json={"name": "Too Late", "type": "person"}),
            ]
            assert "politigraph_neo4j_up 0" in site.http.get("/metrics").text
        for answer in answers:
            # Not the refusal that follows a request's time limit.
            assert answer.status_code == 503 and "is not answering" in answer.json()["detail"]
            assert site.has_logged(answer)
        recover(site, "neo4j")
        kill(site, "api")
    recover(site, "api")
    job = site.served.job_when(job_id, "succeeded", "failed")
    assert (job["error"], site.http.get("/entities/Ohio/similar").json()["run"]) == (None, job["run"])


def test_no_log_holds_a_token_a_sign_in_code_or_the_password(site):
    code = site.served.welcome.partition("code=")[2].split()[0]
    with httpx.Client(base_url=site.http.base_url, trust_env=False) as browser:
        (session,) = browser.get("/ui/sign-in", params={"code": code}).cookies.values()
        refusals = [
            browser.get("/ui/sign-in", params={"code": code}),
            browser.post("/ui/sign-in", json={"token": site.token}),
            browser.get("/jobs", headers={"Authorization": f"Bearer {site.token}x"}),
            browser.get(f"/nowhere/{site.token}", params={"token": site.token}),
            site.http.post("/triples", json={"head": site.neo4j.password}),
        ]
    assert all(answer.is_client_error and site.has_logged(answer) for answer in refusals)
    logs = site.logs()
    assert {"stderr.log", "console.log", "debug.log", "keeper.log"} <= {path.name for path in logs}
    secrets = (site.token, code, session, site.neo4j.password)
    assert [path for path, text in logs.items() if any(secret in text for secret in secrets)] == []
    assert "Traceback" not in logs[site.log]


def test_nothing_outlives_a_kill_of_all_our_processes_and_serve_then_starts_again(site, worker):
    before = Desk(site.graph).everything()
    site.training(site.worker)
    for process in (site.neo4j.process().parent(), site.worker, site.api):
        process.kill()
    eventually(lambda: not processes_on(site.settings))
    site.settings = site.settings.model_copy(update={"neo4j_linger": 0})
    site.start_api()
    assert Desk(site.graph).everything() == before
    assert site.http.get("/jobs").json()["jobs"][0]["status"] == "failed"
    site.training(site.api)
    site.api.kill()
    eventually(lambda: not processes_on(site.settings))
