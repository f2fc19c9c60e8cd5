"""Running queued jobs one at a time, each in a process of its own, and polling the saved feeds.

A training that runs out of memory or is cancelled then takes nothing else down, and gives its memory back.
"""

import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime
from threading import Event, Thread

from filelock import FileLock, Timeout

from ..core.errors import UnavailableError
from ..core.files import is_held
from ..core.settings import Settings
from ..ingest.polling import keep_polling
from .jobs import Job, Jobs

POLL_SECONDS = 0.2
PATIENCE_SECONDS = 3
WORKER_LOCK = "worker.lock"
INTERRUPTED = "The worker stopped before the job finished. The active run is unchanged; start the job again."


def work(settings: Settings, stopping: Event) -> None:
    """Until `stopping` is set. A second worker on one home stands by."""
    jobs = Jobs(settings)
    while not stopping.is_set():
        with suppress(Timeout), FileLock(jobs.folder / WORKER_LOCK, timeout=POLL_SECONDS):
            for abandoned in jobs.with_status("running"):
                jobs.finish(abandoned.id, "failed", error=INTERRUPTED)
            polling = Thread(target=keep_polling, args=(settings, stopping), daemon=True)
            polling.start()
            while not stopping.wait(POLL_SECONDS):
                if queued := jobs.with_status("queued"):
                    _supervise(queued[0], jobs, settings, stopping)
            # A poll that is cut short is taken up again, so stopping does not wait long for it.
            polling.join(PATIENCE_SECONDS)


def require_worker(settings: Settings) -> None:
    if not is_held(Jobs(settings).folder / WORKER_LOCK):
        raise UnavailableError("No worker is running on this home. Start one with `politigraph worker`.")


def _supervise(job: Job, jobs: Jobs, settings: Settings, stopping: Event) -> None:
    if jobs.update(job.id, status="running", started=datetime.now(UTC)).status != "running":
        return
    command = [sys.executable, "-P", "-m", f"{__package__}.job_process", job.id]
    log_file = jobs.folder / f"{job.id}.log"
    with (
        log_file.open("wb") as log,
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            env=settings.environment(),
            start_new_session=True,
        ) as process,
    ):
        while process.poll() is None:
            if stopping.wait(POLL_SECONDS) or jobs.get(job.id).status == "cancelled":
                # Under the lock, so that it is not killed between activating its run and saying so.
                with jobs.lock:
                    process.kill()
    crashed = (
        f"The training ended with code {process.returncode}, perhaps for lack of memory. See {log_file}."
    )
    jobs.finish(job.id, "failed", error=INTERRUPTED if stopping.is_set() else crashed)
