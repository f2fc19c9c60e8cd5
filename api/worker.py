"""Running queued jobs one at a time, polling the saved feeds, and when idle doing the chores.

The chores are to finish a sweep for edits made in Browser, and to judge new articles.

Models run in processes of their own. One that runs out of memory or is cancelled then takes nothing else
down, and gives its memory back.
"""

import logging
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from threading import Event, Thread

from filelock import FileLock, Timeout

from ..core.errors import PolitigraphError, UnavailableError
from ..core.settings import Settings
from ..ingest.polling import keep_polling
from ..kg.store import open_store
from ..kg.sweep import is_under_way
from ..models.predicting import unread
from ..models.runs import Runs
from .jobs import INTERRUPTED, Job, Jobs

POLL_SECONDS = 0.2
PATIENCE_SECONDS = 3
# Between looks for articles without a prediction, and after a pass that failed.
LOOK_SECONDS, RETRY_SECONDS = 20, 600
PREDICTIONS_LOG = "predictions.log"
log = logging.getLogger(__name__)


def work(settings: Settings, stopping: Event) -> None:
    """Until `stopping` is set. A second worker on one home stands by."""
    jobs = Jobs(settings)
    while not stopping.is_set():
        with suppress(Timeout), FileLock(jobs.worker_lock, timeout=POLL_SECONDS):
            polling = Thread(target=keep_polling, args=(settings, stopping), daemon=True)
            polling.start()
            next_look = time.monotonic() + LOOK_SECONDS
            while not stopping.wait(POLL_SECONDS):
                try:
                    # Left by a worker that was killed, or that could not record how the job ended.
                    jobs.fail_running()
                    if queued := jobs.with_status("queued"):
                        _supervise(queued[0], jobs, settings, stopping)
                    elif time.monotonic() >= next_look:
                        went_well = _do_chores(jobs, settings, stopping)
                        next_look = time.monotonic() + (LOOK_SECONDS if went_well else RETRY_SECONDS)
                except (PolitigraphError, OSError) as error:
                    log.warning("The worker is held up. %s", error)
                    stopping.wait(PATIENCE_SECONDS)
            # A poll that is cut short is taken up again, so stopping does not wait long for it.
            polling.join(PATIENCE_SECONDS)


def require_worker(settings: Settings) -> None:
    if not Jobs(settings).has_worker():
        raise UnavailableError("No worker is running on this home. Start one with `politigraph worker`.")


def _supervise(job: Job, jobs: Jobs, settings: Settings, stopping: Event) -> None:
    if jobs.update(job.id, status="running", started=datetime.now(UTC)).status != "running":
        return
    code = _run(
        [job.id],
        f"{job.id}.log",
        jobs,
        settings,
        lambda: stopping.is_set() or jobs.get(job.id).status == "cancelled",
    )
    crashed = f"The training ended with code {code}, perhaps for lack of memory. See its log."
    jobs.finish(job.id, "failed", error=INTERRUPTED if stopping.is_set() else crashed)


def _do_chores(jobs: Jobs, settings: Settings, stopping: Event) -> bool:
    """They give way to any job."""
    try:
        with open_store(settings, linger=False) as store:
            if not (is_under_way(store.graph) or unread(store.graph, Runs(settings))):
                return True
    except PolitigraphError:
        return True
    if (
        _run(
            [], PREDICTIONS_LOG, jobs, settings, lambda: stopping.is_set() or bool(jobs.with_status("queued"))
        )
        > 0
    ):
        log.warning("New articles could not be judged. See %s.", jobs.folder / PREDICTIONS_LOG)
        return False
    return True


def _run(
    arguments: list[str], log_name: str, jobs: Jobs, settings: Settings, must_stop: Callable[[], bool]
) -> int:
    with (
        (jobs.folder / log_name).open("wb") as output,
        subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.job_process", *arguments],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            env=settings.environment(),
            # Out of Ctrl-C's reach. In a session of its own, Linux would ignore its low priority.
            process_group=0,
        ) as process,
    ):
        while process.poll() is None:
            time.sleep(POLL_SECONDS)
            if must_stop():
                # Under the lock, so that it is not killed between activating its run and saying so.
                with jobs.lock:
                    process.kill()
    return process.returncode
