from threading import Event, Thread

import pytest

from politigraph.api.worker import work

from support import eventually, labelled_articles, store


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


def test_cancelled_jobs_change_nothing_and_the_next_one_runs(client, signed, worker, start, wait):
    endless, waiting, last = start(epochs=10_000), start(), start(method="RotatE", epochs=1, dimensions=8)
    wait(endless, lambda job: job["progress"])
    for location in (waiting, endless):
        assert client.delete(location, headers=signed).json["status"] == "cancelled"

    job = wait(last)
    assert (job["status"], job["requested_by"], job["options"]["method"]) == ("succeeded", "ana", "rotate")
    assert 0 < job["metrics"]["mrr"] <= 1
    assert active_runs(client) == {"starter", job["run"]}
    assert len(client.get("/runs").json["runs"]) == 2
    assert client.delete(last, headers=signed).status_code == 409


def test_a_failed_job_says_why_and_the_active_run_stays(client, graph, tmp_path, worker, start, wait):
    store(graph, labelled_articles(4))
    job = wait(start(model="perspective", encoder=str(tmp_path)))
    assert job["status"] == "failed"
    assert "could not be loaded" in job["error"]
    assert active_runs(client) == {"starter"}
