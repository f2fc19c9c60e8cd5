"""No Docker engine is needed: Compose resolves the file, and its settings run against a real Neo4j."""

import json
import os
import shutil
import subprocess

import pytest

from politigraph.core.settings import PREFIX, Settings

from support import COMMAND, ROOT, eventually, run, serving

pytestmark = pytest.mark.slow


def resolve(**variables):
    assert shutil.which("docker-compose"), "Install docker-compose; the slow tests check the file with it."
    command = ["docker-compose", "--env-file", os.devnull, "--profile", "gpu", "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True)


def test_there_is_no_default_password():
    result = resolve()
    assert result.returncode != 0
    assert "choose a password" in result.stderr


def test_every_service_has_a_health_check_a_volume_and_only_loopback_ports():
    services = json.loads(resolve(POLITIGRAPH_NEO4J_PASSWORD="a long secret").stdout)["services"]
    assert sorted(services) == ["api", "gpu-worker", "neo4j", "worker"]
    assert all(service["healthcheck"]["test"] and service["volumes"] for service in services.values())
    assert {port["host_ip"] for service in services.values() for port in service.get("ports", [])} == {
        "127.0.0.1"
    }
    assert services["neo4j"]["environment"]["NEO4J_AUTH"] == "neo4j/a long secret"
    assert services["gpu-worker"]["deploy"]["resources"]["reservations"]["devices"][0]["capabilities"] == [
        "gpu"
    ]


def test_the_api_and_worker_as_compose_starts_them_train_on_an_outside_server(settings):
    password = settings.neo4j_password.get_secret_value()
    services = json.loads(resolve(POLITIGRAPH_NEO4J_PASSWORD=password).stdout)["services"]
    api, worker = services["api"], services["worker"]
    assert (api["environment"], api["volumes"]) == (worker["environment"], worker["volumes"])
    fields = {name.removeprefix(PREFIX).lower(): value for name, value in api["environment"].items()}
    composed = Settings(**fields | {"neo4j_uri": settings.neo4j_uri, "home": settings.home})

    with (
        serving(composed, *api["command"][1:], "--port", "0") as served,
        subprocess.Popen([COMMAND, *worker["command"]], env=composed.environment()) as working,
    ):
        try:
            assert served.http.get("/health").status_code == 200
            assert served.http.get("/entities/Texas").status_code == 401
            eventually(lambda: run(composed, *worker["healthcheck"]["test"][2:]).returncode == 0)
            served.sign_in(composed)
            job = served.http.post("/train", json={"model": "embeddings", "epochs": 1}).json()
            assert served.job_when(job["id"], "succeeded", "failed")["status"] == "succeeded"
        finally:
            working.terminate()
    assert working.returncode == 0
    assert not (settings.home / "neo4j").exists()
