"""One job's process: train, then activate the run unless the job was cancelled meanwhile."""

import os
import sys
from threading import Thread

from ..core.errors import PolitigraphError
from ..core.progress import throttled
from ..core.settings import load_settings
from ..kg.store import open_store
from ..models.options import OPTIONS_BY_MODEL
from ..models.runs import Runs
from ..models.trainer import train
from .jobs import Jobs, Step

REPORT_SECONDS = 1
# Requests to the API go first.
NICENESS = 10


def run_job(job_id: str) -> None:
    settings = load_settings()
    jobs = Jobs(settings)
    job = jobs.get(job_id)

    def report(stage: str, done: int, total: int) -> None:
        jobs.update(job_id, progress=Step(stage=stage, done=done, total=total))

    try:
        with open_store(settings) as store:
            options = OPTIONS_BY_MODEL[job.model].parse(job.options)
            run = train(store.graph, settings, options, throttled(report, REPORT_SECONDS))
    except (PolitigraphError, OSError) as error:
        jobs.finish(job_id, "failed", error=str(error))
        return
    with jobs.lock:
        if jobs.get(job_id).status == "running":
            Runs(settings).activate(run.id)
            jobs.finish(job_id, "succeeded", run=run.id, metrics=run.metrics, note=run.note)


def _die_with_worker() -> None:
    # The worker holds the other end of this pipe, which closes however the worker ends.
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    Thread(target=_die_with_worker, daemon=True).start()
    os.nice(NICENESS)
    run_job(sys.argv[1])
