"""Using a home's private Neo4j: join it if it runs, start it if not."""

import subprocess
import sys
import time
import uuid

from filelock import FileLock

from ...core.errors import UnavailableError
from ...core.files import is_held
from ...core.progress import Progress, silent
from ...core.settings import Settings
from .download import fetch_jars, pinned_jars
from .instance import HOST, Instance, stop
from .keeper import has_clients

START_SECONDS = 300
POLL_SECONDS = 0.05


class Lease:
    """While this is held the server stays up, whichever command started it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.instance = Instance(settings.folder("neo4j"))
        self.instance.leases.mkdir(exist_ok=True)
        self._lock = FileLock(self.instance.leases / uuid.uuid4().hex, thread_local=False)
        with self.instance.control:
            self._lock.acquire()
            self.instance.stop_request.unlink(missing_ok=True)

    @property
    def bolt_uri(self) -> str:
        return f"bolt://{HOST}:{self.instance.ports.bolt}"

    @property
    def browser_url(self) -> str:
        ports = self.instance.ports
        return f"http://{HOST}:{ports.http}/browser/?dbms=bolt://neo4j@{HOST}:{ports.bolt}"

    def ensure_running(self, progress: Progress = silent) -> None:
        instance = self.instance
        with instance.control:
            if not is_held(instance.keeper_lock):
                self._start_keeper(progress)
        if not instance.is_listening():
            self._wait_for_start(progress)
        instance.unused_mark.unlink(missing_ok=True)

    def _wait_for_start(self, progress: Progress) -> None:
        instance = self.instance
        progress("Starting Neo4j", 0, 1)
        deadline = time.monotonic() + START_SECONDS
        while not instance.is_listening():
            if time.monotonic() > deadline or not is_held(instance.keeper_lock):
                raise self._failed_start()
            time.sleep(POLL_SECONDS)
        progress("Starting Neo4j", 1, 1)

    def _start_keeper(self, progress: Progress) -> None:
        instance, settings = self.instance, self._settings
        jars = fetch_jars(settings, pinned_jars(), progress)
        if abandoned := instance.process():
            stop(abandoned.pid)
        instance.configure(jars)
        arguments = (instance.folder, jars, settings.neo4j_heap, str(settings.neo4j_linger))
        with (instance.folder / "keeper.log").open("wb") as log:
            keeper = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.keeper", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                # Ctrl-C on one command must not stop a server that others are using.
                start_new_session=True,
            )
        while not is_held(instance.keeper_lock):
            if keeper.poll() is not None:
                raise self._failed_start()
            time.sleep(POLL_SECONDS)

    def _failed_start(self) -> UnavailableError:
        log = self.instance.log_file
        lines = log.read_text(errors="replace").splitlines() if log.exists() else []
        # Java lists the root of a failure last.
        causes = [line for line in lines if "ERROR" in line or line.startswith("Caused by")]
        cause = (causes or lines or ["It wrote no log."])[-1].removeprefix("Caused by: ")
        return UnavailableError(
            f"Neo4j did not start: {cause[:400]}\nFix that and try again. Its logs are in {log.parent}."
        )

    def release(self, stop_if_last: bool = False) -> None:
        """Let go. The server lingers for the next command, unless `stop_if_last` ends it now."""
        instance = self.instance
        self._lock.release()
        if not stop_if_last:
            return
        with instance.control:
            if has_clients(instance):
                return
            instance.stop_request.touch()
        while instance.stop_request.exists() and is_held(instance.keeper_lock):
            time.sleep(POLL_SECONDS)
