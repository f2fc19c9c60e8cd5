"""The queue of trainings: a file for each job, shared by the API and the worker."""

import json
import re
import secrets
from datetime import UTC, datetime
from typing import Any, Literal, Self

from filelock import FileLock
from pydantic import Field

from ..core.errors import ConflictError, NotFoundError
from ..core.files import is_held, read_versioned, write_atomically
from ..core.records import Record
from ..core.settings import Settings

FORMAT = 1
MAX_QUEUED = 20
Status = Literal["queued", "running", "succeeded", "failed", "cancelled"]
UNFINISHED: tuple[Status, ...] = ("queued", "running")
INTERRUPTED = "The worker stopped before the job finished. No unfinished run is in use; start the job again."
LOG_BYTES = 200_000


class Step(Record):
    stage: str
    done: int
    total: int
    seconds_left: float | None = Field(default=None, description="In this stage at most, by its pace so far.")


class Job(Record):
    id: str
    status: Status
    model: str
    options: dict[str, Any]
    requested_by: str
    created: datetime
    started: datetime | None = None
    finished: datetime | None = None
    progress: Step | None = None
    expected_seconds: float | None = Field(default=None, description="What the last job like it took.")
    run: str | None = None
    runs: list[str] = Field(default=[], description="`run`, and then its dependents'.")
    metrics: dict[str, float] | None = None
    note: str | None = None
    error: str | None = None


class Jobs:
    def __init__(self, settings: Settings) -> None:
        self.folder = settings.folder("jobs")
        self.lock = FileLock(self.folder / "queue.lock")
        self.worker_lock = self.folder / "worker.lock"
        # These never change, and the worker looks through all jobs several times a second.
        self._finished: dict[str, Job] = {}

    def submit(self, model: str, options: dict[str, Any], requested_by: str) -> Job:
        took = [
            round((job.finished - job.started).total_seconds(), 1)
            for job in self.with_status("succeeded")
            if job.started and job.finished and (job.model, job.options) == (model, options)
        ]
        job = Job(
            id=secrets.token_hex(6),
            status="queued",
            model=model,
            options=options,
            requested_by=requested_by,
            created=datetime.now(UTC),
            expected_seconds=took[-1] if took else None,
        )
        with self.lock:
            if len(self.with_status("queued")) >= MAX_QUEUED:
                raise ConflictError(
                    f"{MAX_QUEUED} jobs are waiting already. Let some finish, or cancel some."
                )
            return self._write(job)

    def get(self, job_id: str) -> Job:
        if job_id in self._finished:
            return self._finished[job_id]
        path = self.folder / f"{job_id}.json"
        if not (re.fullmatch(r"[0-9a-f]{12}", job_id) and path.is_file()):
            raise NotFoundError(f"There is no job {job_id[:64]!r}. GET /jobs lists them.")
        job = Job(**read_versioned(path, FORMAT)["job"])
        if job.status not in UNFINISHED:
            self._finished[job_id] = job
        return job

    def all(self) -> list[Job]:
        """Oldest first."""
        return sorted(
            (self.get(path.stem) for path in self.folder.glob("[0-9a-f]*.json")), key=lambda job: job.created
        )

    def with_status(self, status: Status) -> list[Job]:
        return [job for job in self.all() if job.status == status]

    def update(self, job_id: str, **changes: Any) -> Job:
        """A finished job stays as it is, so that a late report cannot undo a cancellation."""
        with self.lock:
            job = self.get(job_id)
            return self._write(job.model_copy(update=changes)) if job.status in UNFINISHED else job

    def finish(self, job_id: str, status: Status, **outcome: Any) -> Job:
        return self.update(job_id, status=status, finished=datetime.now(UTC), progress=None, **outcome)

    def cancel(self, job_id: str) -> Job:
        with self.lock:
            job = self.get(job_id)
            if job.status == "running" and job.run and not job.options.get("dependents"):
                raise ConflictError(
                    f"The job has made its run already. `runs rollback {job.run}` puts that aside."
                )
            job = self.finish(job_id, "cancelled")
        if job.status != "cancelled":
            raise ConflictError(f"The job has already {job.status}, so it cannot be cancelled.")
        return job

    def log(self, job_id: str) -> str:
        """Its end, if it is long."""
        path = self.folder / f"{self.get(job_id).id}.log"
        return path.read_bytes()[-LOG_BYTES:].decode(errors="replace") if path.exists() else ""

    def has_worker(self) -> bool:
        return is_held(self.worker_lock)

    def fail_running(self) -> None:
        for job in self.with_status("running"):
            self.finish(job.id, "failed", error=INTERRUPTED)

    def checked(self) -> Self:
        """A job whose worker has died is marked so, even if no other worker starts."""
        with self.lock:
            if self.with_status("running") and not self.has_worker():
                self.fail_running()
        return self

    def _write(self, job: Job) -> Job:
        content = {"format": FORMAT, "job": job.model_dump(mode="json")}
        write_atomically(self.folder / f"{job.id}.json", json.dumps(content, indent=2))
        return job
