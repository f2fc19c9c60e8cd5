import json
import subprocess

import psutil
import pytest

from politigraph.kg.counts import count
from politigraph.kg.server.instance import Instance

from support import COMMAND, eventually, json_lines, labelled_articles, run, serving, web_server

pytestmark = pytest.mark.slow


def training_process(served):
    job = served.http.post(
        "/train", json={"model": "embeddings", "dimensions": 2048, "learning_rate": 1e-5}
    ).json()
    eventually(lambda: served.http.get(f"/jobs/{job['id']}").json()["progress"])
    children = psutil.Process(served.process.pid).children()
    return job["id"], next(child for child in children if job["id"] in child.cmdline())


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_neo4j_comes_back_after_a_kill_with_what_was_stored(private_settings):
    with serving(private_settings) as served:
        run(private_settings, "ingest", "-", stdin=json_lines(labelled_articles(5)))
        Instance(private_settings.home / "neo4j").process().kill()
        assert served.http.get("/entities/Texas").status_code == 503
        eventually(lambda: served.http.get("/entities/Texas").status_code == 200)
        assert json.loads(run(private_settings, "status", "--json").stdout)["articles"] == 5


def test_a_killed_server_leaves_no_process_behind_and_its_job_is_marked_failed(private_settings):
    with serving(private_settings) as served:
        served.sign_in(private_settings)
        job_id, training = training_process(served)
        served.process.kill()
    eventually(lambda: has_ended(training))
    eventually(lambda: Instance(private_settings.home / "neo4j").process() is None)
    with serving(private_settings) as served:
        served.sign_in(private_settings)
        assert "start the job again" in served.job_when(job_id, "failed")["error"]
        assert [run["id"] for run in served.http.get("/runs").json()["runs"]] == ["starter"]


def test_a_killed_training_fails_its_job_and_nothing_else(settings):
    with serving(settings) as served:
        served.sign_in(settings)
        job_id, training = training_process(served)
        training.kill()
        assert "code -9" in served.job_when(job_id, "failed")["error"]
        assert served.http.get("/health").status_code == 200


def test_a_killed_ingest_leaves_whole_articles_and_is_finished_by_running_it_again(settings, graph, tmp_path):
    path = tmp_path / "many.jsonl"
    path.write_text(json_lines(labelled_articles(5000)))
    with subprocess.Popen([COMMAND, "ingest", path, "--no-predict"], env=settings.environment()) as process:
        eventually(lambda: count(graph).articles)
        process.kill()
    broken = "MATCH (a:Article) WHERE COUNT { (a)-->(:Paragraph|Label) } <> 3 RETURN count(a)"
    assert 0 < count(graph).articles < 5000
    assert graph.rows(broken)[0][0] == 0
    assert run(settings, "ingest", path, "--no-predict").returncode == 0
    assert (count(graph).articles, graph.rows(broken)[0][0]) == (5000, 0)


def test_a_killed_ingest_leaves_no_process_and_finishes_when_it_is_run_again(settings, graph, tmp_path):
    (tmp_path / "news.jsonl").write_text(json_lines(labelled_articles(4000)))
    command = [COMMAND, "ingest", tmp_path / "news.jsonl", "--no-predict"]
    with subprocess.Popen(command, env=settings.environment() | {"POLITIGRAPH_WORKERS": "2"}) as process:
        eventually(lambda: count(graph).articles)
        children = psutil.Process(process.pid).children()
        process.kill()
    assert len(children) >= 2
    eventually(lambda: all(map(has_ended, children)))
    again = json.loads(run(settings, *command[1:], "--json").stdout)
    assert again["skipped"] and again["added"] + again["skipped"] == count(graph).articles == 4000
    assert graph.rows("RETURN COUNT { (:Paragraph) }")[0][0] == 8000


def test_the_worker_polls_a_saved_feed(settings):
    feed = "<rss><item><title>Ted Cruz spoke.</title></item></rss>"
    with web_server(lambda request: request.reply(feed)) as url, serving(settings) as served:
        run(settings, "feeds", "add", url)
        eventually(lambda: served.http.get("/entities/Ted Cruz/articles").json()["articles"])
        assert served.http.get("/tuples?verb=speak").json()["sides"] == {"unrated": 1}
