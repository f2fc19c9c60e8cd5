"""What the worker runs in a process of its own: one job, or with no job's id the chores."""

import os
import sys
import time
from datetime import UTC, datetime
from threading import Thread

from ..core.errors import ConflictError, PolitigraphError
from ..core.progress import LOG_LINE_SECONDS, throttled
from ..core.settings import Settings, load_settings
from ..kg.store import open_store
from ..kg.sweep import is_under_way, sweep
from ..models.options import OPTIONS_BY_MODEL
from ..models.panel import Panel
from ..models.predicting import predict, unread
from ..models.runs import Run, Runs
from ..models.trainer import retrain, take_over, why_not_active
from .jobs import Jobs, Step

REPORT_SECONDS = 1
# Requests to the API go first.
NICENESS = 10


class Reporter:
    """Progress for the job's record, with the time that its stage has left, and for its log."""

    def __init__(self, jobs: Jobs, job_id: str) -> None:
        self._jobs, self._job_id, self._stage, self._began = jobs, job_id, "", (0.0, 0)
        self._log = throttled(lambda stage, done, total: log(f"{stage}: {done}/{total}"), LOG_LINE_SECONDS)

    def __call__(self, stage: str, done: int, total: int) -> None:
        if stage != self._stage or done < self._began[1]:
            self._stage, self._began = stage, (time.monotonic(), done)
        seconds, steps = time.monotonic() - self._began[0], done - self._began[1]
        left = round(seconds / steps * (total - done), 1) if steps and total else None
        self._jobs.update(self._job_id, progress=Step(stage=stage, done=done, total=total, seconds_left=left))
        self._log(stage, done, total)


def log(line: str) -> None:
    print(f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} {line}", flush=True)


def run_job(settings: Settings, job_id: str) -> None:
    jobs = Jobs(settings)
    job, finished = jobs.get(job_id), []

    def hand_over(runs: Runs, run: Run, force: bool) -> Run:
        with jobs.lock:
            if jobs.get(job_id).status != "running":
                raise ConflictError("The job was cancelled.")
            finished.append(run := take_over(runs, run, force))
            notes = [note for one in finished for note in (one.note, why_not_active(one)) if note]
            first, ids = finished[0], [one.id for one in finished]
            jobs.update(job_id, run=first.id, runs=ids, metrics=first.metrics, note=" ".join(notes) or None)
        log(why_not_active(run) or f"The run {run.id} has taken over. {run.metrics}")
        return run

    try:
        with open_store(settings) as store:
            options = OPTIONS_BY_MODEL[job.model].parse(job.options)
            retrain(
                store.graph, settings, options, throttled(Reporter(jobs, job_id), REPORT_SECONDS), hand_over
            )
    except (PolitigraphError, OSError) as error:
        log(str(error))
        jobs.finish(job_id, "failed", error=str(error))
    else:
        jobs.finish(job_id, "succeeded")


def do_chores(settings: Settings) -> None:
    with open_store(settings) as store:
        if is_under_way(store.graph):
            sweep(store.graph)
        panel = Panel(store.graph, settings)
        predict(store.graph, panel, unread(store.graph, panel.runs))


def _die_with_worker() -> None:
    # The worker holds the other end of this pipe, which closes however the worker ends.
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    Thread(target=_die_with_worker, daemon=True).start()
    os.nice(NICENESS)
    run_job(load_settings(), sys.argv[1]) if sys.argv[1:] else do_chores(load_settings())
