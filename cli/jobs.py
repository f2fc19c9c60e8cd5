"""Commands for the trainings that the worker runs."""

import json
import time
from typing import TYPE_CHECKING, Annotated

import typer

from .options import Json
from .output import say, table

if TYPE_CHECKING:
    from ..api.jobs import Job, Jobs

jobs = typer.Typer(help="List, watch and cancel the worker's trainings.")
JobId = Annotated[str, typer.Argument(metavar="JOB")]
WATCH_SECONDS = 0.3


@jobs.callback(invoke_without_command=True)
def list_jobs(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand:
        return
    found = _jobs().checked().all()[::-1]
    print(json.dumps({"jobs": [job.model_dump(mode="json") for job in found]})) if as_json else _show(found)


@jobs.command()
def watch(job_id: JobId) -> None:
    """Show a job's progress until it ends."""
    _show([follow(job_id)])


@jobs.command()
def log(job_id: JobId) -> None:
    """Print a job's log."""
    say(_jobs().log(job_id).rstrip())


@jobs.command()
def cancel(job_id: JobId) -> None:
    """Cancel a job. The active run stays as it is."""
    _show([_jobs().cancel(job_id)])


def follow(job_id: str) -> Job:
    from ..api.jobs import UNFINISHED
    from ..core.errors import ConflictError
    from ..core.progress import UNKNOWN, terminal_progress

    queue = _jobs()
    with terminal_progress() as progress:
        while (job := queue.checked().get(job_id)).status in UNFINISHED:
            step = job.progress
            waiting = (
                "Waiting for `politigraph serve` or `worker` to take it" if not job.started else "Starting"
            )
            progress(step.stage, step.done, step.total) if step else progress(waiting, 1, UNKNOWN)
            time.sleep(WATCH_SECONDS)
    if job.status != "succeeded":
        raise ConflictError(f"The job failed. {job.error}" if job.error else "The job was cancelled.")
    return job


def _show(found: list[Job]) -> None:
    def row(job: Job) -> list[str]:
        step = job.progress and f"{job.progress.stage} {job.progress.done}/{job.progress.total}"
        outcome = step or job.error or " ".join([*job.runs, job.note or ""])
        return [job.id, job.status, job.model, job.requested_by, f"{job.created:%Y-%m-%d %H:%M}", outcome]

    table(["JOB", "STATUS", "MODEL", "BY", "CREATED", ""], map(row, found))


def _jobs() -> Jobs:
    from ..api.jobs import Jobs
    from ..core.settings import load_settings

    return Jobs(load_settings())
