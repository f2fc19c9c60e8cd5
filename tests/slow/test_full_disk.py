"""Writes that the system refuses. A limit on a process's file sizes does that without privileges."""

import signal
import subprocess
import sys

import pytest
from faults import Site, disk_full_for

from politigraph.core.settings import Settings
from politigraph.models.runs import STARTER_ID, Runs

from desk import SEED
from support import eventually

pytestmark = pytest.mark.slow
# More than a job's record, and less than a run's weights.
ROOM = 4000


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(Settings(home=tmp_path_factory.mktemp("full"), starter_graph=False, neo4j_linger=0)) as site:
        site.start_api("--no-worker")
        rows = "".join(f"Member {number},from,Ohio,,,\n" for number in range(150))
        site.http.post("/imports/triples", content=SEED + rows).raise_for_status()
        site.start_worker()
        yield site


def leftovers(settings):
    return [path for path in settings.folder("runs").glob(".*") if path.is_dir()]


def test_a_run_that_does_not_fit_leaves_nothing_and_the_worker_goes_on_once_there_is_room(site):
    with disk_full_for(site.worker.pid, beyond=ROOM):
        job = site.served.job_when(site.train(), "succeeded", "failed")
    assert "File too large" in job["error"] and "Free some space" in job["error"]
    assert (site.runs(), leftovers(site.settings)) == ([STARTER_ID], [])

    with disk_full_for(site.api.pid):
        refused = site.http.post("/train", json={"model": "embeddings"})
        assert refused.status_code == 503 and "Free some space" in refused.json()["detail"]
        assert site.runs() == [STARTER_ID]

    # Now not even the end of a job can be recorded.
    cut_short, training = site.training(site.worker)
    site.log.write_text("")
    with disk_full_for(site.worker.pid, beyond=300):
        training.kill()
        eventually(lambda: "could not be written" in site.log.read_text())
    job = site.served.job_when(site.train(), "succeeded", "failed")
    assert (site.runs(), site.jobs.get(cut_short).status) == ([job["run"], STARTER_ID], "failed")


def test_neo4j_refuses_a_write_that_does_not_fit_and_takes_it_once_there_is_room(site):
    def add(name):
        return site.http.post("/entities", json={"name": name, "type": "person"})

    assert add("Al Early").status_code == 201
    with disk_full_for(site.neo4j.process().pid):
        refused = add("Bo Late")
        assert refused.status_code == 503 and "disk" in refused.json()["detail"], refused.text
    eventually(lambda: add("Cy Later").status_code == 201)
    found = [site.http.get(f"/entities/{name}").status_code for name in ("Al Early", "Bo Late")]
    assert found == [200, 404]


DIE_WHILE_SAVING = """
import os, signal
from politigraph.core.settings import load_settings
from politigraph.models.runs import STARTER_ID, Runs

def write_half(folder):
    (folder / "weights.safetensors").write_bytes(b"half")
    os.kill(os.getpid(), signal.SIGKILL)

runs = Runs(load_settings())
runs.add(runs.get(STARTER_ID).model_copy(update={"id": "killed"}), write_half)
"""


def test_the_space_of_a_run_that_was_killed_while_it_was_saved_comes_back(private_settings):
    saving = subprocess.run([sys.executable, "-c", DIE_WHILE_SAVING], env=private_settings.environment())
    assert saving.returncode == -signal.SIGKILL
    runs = Runs(private_settings)
    assert leftovers(private_settings) and [run.id for run in runs.all()] == [STARTER_ID]
    runs.add(runs.get(STARTER_ID).model_copy(update={"id": "next"}), lambda _: None)
    assert leftovers(private_settings) == []
