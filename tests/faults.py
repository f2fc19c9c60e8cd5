"""What the tests of faults share: processes that can be killed, and ways to catch them at work."""

import re
import resource
import shlex
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import psutil

from politigraph.api.jobs import Jobs
from politigraph.api.tokens import Tokens
from politigraph.kg.server.instance import Instance

from support import COMMAND, eventually, serving

TRAINING = {"model": "embeddings", "dimensions": 8, "epochs": 2}


class Site(ExitStack):
    """The API and the worker as separate processes on one home, with their standard error in one file."""

    def __init__(self, settings):
        super().__init__()
        self.settings, self.jobs = settings, Jobs(settings)
        self.neo4j = Instance(settings.home / "neo4j")
        self.token = Tokens(settings).create("ana")
        self.log, self._command = settings.home / "stderr.log", settings.home / "logged"
        self._command.write_text(
            f'#!/bin/sh\nexec {shlex.quote(str(COMMAND))} "$@" 2>> {shlex.quote(str(self.log))}\n'
        )
        self._command.chmod(0o700)

    def start_api(self, *arguments):
        self.served = self.enter_context(serving(self.settings, *arguments, command=self._command))
        self.api, self.http = self.served.process, self.served.http
        self.http.headers["Authorization"] = f"Bearer {self.token}"
        return self.served

    def start_worker(self):
        self.worker = self.enter_context(started(self.settings, "worker", command=self._command))
        eventually(self.jobs.has_worker)

    def train(self):
        return self.http.post("/train", json=TRAINING).raise_for_status().json()["id"]

    def training(self, parent):
        """A job that has read its data, and the process that runs it."""
        job_id = self.train()
        eventually(lambda: (step := self.jobs.get(job_id).progress) and not step.stage.startswith("Reading"))
        children = psutil.Process(parent.pid).children()
        return job_id, next(child for child in children if job_id in child.cmdline())

    def runs(self):
        return [run["id"] for run in self.http.get("/runs").json()["runs"]]

    def logs(self):
        return {path: path.read_text(errors="replace") for path in self.settings.home.rglob("*.log")}

    def has_logged(self, response):
        return re.search(
            rf"{response.headers['X-Request-Id']} .* {response.status_code} ", self.log.read_text()
        )


@contextmanager
def started(settings, *arguments, command=COMMAND):
    with subprocess.Popen([command, *arguments], env=settings.environment()) as process:
        try:
            yield process
        finally:
            process.terminate()


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def processes_on(settings):
    """Whatever was started for this home, whoever its parent is by now."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.environ().get("POLITIGRAPH_HOME") == str(settings.home):
                found.append(process)
    return found


@contextmanager
def suspended(process):
    process.suspend()
    try:
        yield
    finally:
        process.resume()


@contextmanager
def disk_full_for(pid, beyond=0):
    """The system refuses its writes past this many bytes of any file, and those of the children it starts."""
    process = psutil.Process(pid)
    soft, hard = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (beyond, hard))
    try:
        yield
    finally:
        with suppress(psutil.NoSuchProcess):
            process.rlimit(resource.RLIMIT_FSIZE, (soft, hard))


@contextmanager
def in_the_way(graph, clause):
    """Lock the clause's node `n`, so that a write of it stops half done. The block can wait for that."""
    is_blocked = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN status"
    with graph.driver.session() as session:
        assert session.begin_transaction().run(f"{clause} SET n.held = true RETURN 1").single()
        yield lambda: eventually(lambda: graph.rows(is_blocked))
