from threading import Event, Thread

import pytest

from politigraph.api.worker import work
from politigraph.core.progress import silent
from politigraph.models.options import PerspectiveOptions
from politigraph.models.trainer import retrain

from support import ARTICLE, eventually, labelled_articles, run, store


@pytest.fixture
def worker(settings):
    stopping = Event()
    thread = Thread(target=work, args=(settings, stopping))
    thread.start()
    yield
    stopping.set()
    thread.join()


@pytest.fixture
def start(client, signed):
    def submit(**fields):
        response = client.post("/train", json={"model": "embeddings", **fields}, headers=signed)
        assert (response.status_code, response.json["status"]) == (202, "queued")
        return response.headers["Location"]

    return submit


@pytest.fixture
def wait(client, signed):
    def until(location, condition=lambda job: job["finished"]):
        return eventually(lambda: condition(job := client.get(location, headers=signed).json) and job)

    return until


def active_runs(client):
    return {run["id"] for run in client.get("/runs").json["runs"] if run["active"]}


@pytest.mark.slow
def test_cancelled_jobs_change_nothing_and_the_next_one_runs(client, signed, worker, start, wait):
    endless, waiting, last = (
        start(dimensions=2048, learning_rate=1e-5),
        start(),
        start(method="RotatE", epochs=1, dimensions=8),
    )
    wait(endless, lambda job: job["progress"] and job["progress"]["seconds_left"])
    for location in (waiting, endless):
        assert client.delete(location, headers=signed).json["status"] == "cancelled"

    job = wait(last)
    assert (job["status"], job["requested_by"], job["options"]["method"]) == ("succeeded", "ana", "rotate")
    assert 0 < job["metrics"]["mrr"] <= 1
    assert active_runs(client) == {"starter", job["run"]}
    assert len(client.get("/runs").json["runs"]) == 2
    assert client.delete(last, headers=signed).status_code == 409
    assert f"{job['run']} has taken over" in client.get(f"{last}/log", headers=signed).text
    assert (
        client.get(start(method="rotate", epochs=1, dimensions=8), headers=signed).json["expected_seconds"]
        > 0
    )


def test_a_failed_job_says_why_and_the_active_run_stays(client, graph, tmp_path, worker, start, wait):
    store(graph, labelled_articles(4))
    job = wait(start(model="perspective", encoder=str(tmp_path)))
    assert job["status"] == "failed"
    assert "could not be loaded" in job["error"]
    assert active_runs(client) == {"starter"}


def test_a_job_waits_for_a_worker_and_fails_if_its_worker_is_gone(client, signed, services, start):
    waiting, abandoned = start(), start()
    services.jobs.update(abandoned.rpartition("/")[2], status="running")
    assert [client.get(job, headers=signed).json["status"] for job in (waiting, abandoned)] == [
        "queued",
        "failed",
    ]


@pytest.mark.slow
def test_the_command_line_follows_a_job_and_the_idle_worker_judges_new_articles(
    client, graph, settings, worker
):
    store(graph, [*labelled_articles(4), ARTICLE | {"id": "new"}])
    followed = run(settings, "train", "perspective", "--members", "words", "--queue")
    assert "That is job" in followed.stderr
    (trained,) = active_runs(client)
    assert trained in followed.stdout
    assert (
        eventually(lambda: client.get("/articles/new").json["predictions"])["perspective"]["run"] == trained
    )


def test_runs_are_shown_compared_rolled_back_and_deleted(client, signed, graph, settings):
    store(graph, labelled_articles(4))
    (new,) = retrain(graph, settings, PerspectiveOptions(members="words"), silent)
    assert client.get(f"/runs/{new.id}").json["active"]
    assert client.get(f"/runs/compare?ids={new.id},starter").json["options"]["members"][0] == ["words"]
    assert [client.delete(f"/runs/{new.id}", headers=who).status_code for who in ({}, signed)] == [401, 409]
    assert client.post(f"/runs/{new.id}/rollback", headers=signed).json["runs"][0]["id"] == "starter"
    assert [client.delete(f"/runs/{new.id}", headers=signed).status_code for _ in range(2)] == [204, 404]


def test_a_request_cannot_name_a_table_on_the_server(client, signed):
    response = client.post("/train", json={"model": "perspective", "graph": "facts.csv"}, headers=signed)
    assert (response.status_code, "command line" in response.json["detail"]) == (422, True)
