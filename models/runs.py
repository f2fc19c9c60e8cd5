"""Trained models as versioned folders that never change, and which of them are in use."""

import json
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import Field
from safetensors import SafetensorError

from ..core.errors import ConflictError, NotFoundError
from ..core.files import new_folder, not_written, read_versioned, scratch_folder, write_atomically
from ..core.records import Record
from ..core.settings import Settings
from ..kg.articles import DEFAULT_TASK
from .options import Model

FORMAT = 1
STARTER_FOLDER = Path(__file__).with_name("starter")
STARTER_ID = "starter"
WEIGHTS = "weights.safetensors"
VOCABULARY = "vocabulary.json"
LIBRARIES = ("politigraph", "torch", "torch-geometric", "pykeen", "transformers", "numpy", "scipy")


class Trial(Record):
    """A new run beside the one that was active, on items that neither was trained on."""

    against: str
    items: int
    measure: str
    new: float
    active: float
    clearly_worse: bool


class Run(Record):
    id: str
    model: Model
    task: str
    created: datetime
    options: dict[str, Any]
    metrics: dict[str, float] = Field(description="On items that were held out of training by a stable hash.")
    details: dict[str, Any] = Field(description="What it was trained on, and what it needs to be used.")
    curves: dict[str, dict[int, float]] = Field(description="By epoch.")
    data_hash: str
    change: int | None = Field(description="The last change in the history that it was trained with.")
    libraries: dict[str, str]
    trial: Trial | None = None
    note: str | None = None
    active: bool = False

    @classmethod
    def new(cls, **fields: Any) -> Run:
        now = datetime.now(UTC)
        libraries = {name: found.version for name in LIBRARIES for found in distributions(name=name)}
        return cls(
            id=f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}", created=now, libraries=libraries, **fields
        )

    @property
    def serves(self) -> str:
        """There is a perspective run for each task, and one of each other model."""
        return self.task if self.model == "perspective" else self.model

    @property
    def slot(self) -> str:
        return f"{self.model}/{self.serves}"

    def write(self, folder: Path) -> None:
        content = {"format": FORMAT} | self.model_dump(mode="json", exclude={"active"})
        write_atomically(folder / "run.json", json.dumps(content, indent=2) + "\n")


class Comparison(Record):
    runs: list[str]
    same_data: bool = Field(description="If not, their figures may be on different items.")
    metrics: dict[str, list[float | None]]
    options: dict[str, list[Any]] = Field(description="Those that differ.")
    curves: dict[str, list[dict[int, float] | None]]


class Runs:
    """Until a perspective run is active, the one in the package stands in."""

    def __init__(self, settings: Settings) -> None:
        self._folder = settings.folder("runs")
        self._choices_file = self._folder / "active.json"
        self._lock = FileLock(self._folder / ".lock")

    def folder_of(self, run_id: str) -> Path:
        return STARTER_FOLDER if run_id == STARTER_ID else self._folder / run_id

    def all(self) -> list[Run]:
        """Newest first."""
        ids = [path.parent.name for path in self._folder.glob("[!.]*/run.json")]
        runs = sorted(map(self.get, ids), key=lambda run: run.created, reverse=True)
        return [*runs, self.get(STARTER_ID)]

    def get(self, run_id: str) -> Run:
        path = self.folder_of(run_id) / "run.json"
        if not (re.fullmatch(r"[\w-]{1,64}", run_id) and path.is_file()):
            raise NotFoundError(f"There is no run {run_id[:64]!r}. `politigraph runs` lists them.")
        content = read_versioned(path, FORMAT)
        del content["format"]
        return Run(**content | {"id": run_id, "active": run_id in self._in_use().values()})

    def active(self, *models: str) -> list[Run]:
        """Of these models, or of all."""
        chosen = self._in_use().items()
        return [self.get(run_id) for slot, run_id in chosen if not models or slot.partition("/")[0] in models]

    def active_in(self, slot: str) -> Run | None:
        return self.get(run_id) if (run_id := self._in_use().get(slot)) else None

    def add(self, run: Run, write_files: Callable[[Path], None]) -> Run:
        """The run appears whole or not at all. It is not used until it is activated."""
        with self._lock, new_folder(self.folder_of(run.id)) as draft:
            try:
                write_files(draft)
            except SafetensorError as error:
                raise not_written(self.folder_of(run.id), error) from error
            run.write(draft)
        return run

    def activate(self, run_id: str) -> Run:
        with self._changing() as (chosen, earlier):
            slot = self.get(run_id).slot
            if (before := chosen.get(slot)) and before != run_id:
                earlier.setdefault(slot, []).append(before)
            chosen[slot] = run_id
        return self.get(run_id)

    def roll_back(self, run_id: str) -> Run | None:
        """Gives the run that was in use before this one, and now is again."""
        with self._changing() as (chosen, earlier):
            run = self.get(run_id)
            if not run.active:
                raise ConflictError(f"The run {run_id} is not active, so it cannot be rolled back.")
            if before := [other for other in earlier.pop(run.slot, ()) if other != run_id]:
                chosen[run.slot], earlier[run.slot] = before[-1], before[:-1]
            elif run_id == STARTER_ID:
                raise ConflictError("No run was in use before the starter.")
            else:
                del chosen[run.slot]
        return self.active_in(run.slot)

    def delete(self, run_id: str) -> None:
        """A classifier has its own copy of its embeddings, so no run depends on another's folder."""
        with self._changing() as (_, earlier):
            run = self.get(run_id)
            if run_id == STARTER_ID:
                raise ConflictError("The starter is part of the package, so it cannot be deleted.")
            if run.active:
                raise ConflictError(f"The run {run_id} is in use. Roll it back or activate another first.")
            earlier[run.slot] = [other for other in earlier.get(run.slot, ()) if other != run_id]
        with self._lock, scratch_folder(self._folder) as scratch:
            self.folder_of(run_id).rename(scratch / run_id)

    def compare(self, run_ids: list[str]) -> Comparison:
        runs = [self.get(run_id) for run_id in run_ids]

        def side_by_side(field: str) -> dict[str, list[Any]]:
            tables = [getattr(run, field) for run in runs]
            return {name: [other.get(name) for other in tables] for table in tables for name in table}

        return Comparison(
            runs=run_ids,
            same_data=len({run.data_hash for run in runs}) == 1,
            metrics=side_by_side("metrics"),
            options={
                name: row for name, row in side_by_side("options").items() if row.count(row[0]) < len(row)
            },
            curves=side_by_side("curves"),
        )

    @contextmanager
    def _changing(self) -> Iterator[tuple[dict[str, str], dict[str, list[str]]]]:
        """By slot, the run in use and those that were before it."""
        with self._lock:
            content = self._choices()
            yield content["active"], content["earlier"]
            write_atomically(self._choices_file, json.dumps(content, indent=2))

    def _choices(self) -> dict[str, Any]:
        content = read_versioned(self._choices_file, FORMAT) if self._choices_file.exists() else {}
        return {"format": FORMAT, "active": {}, "earlier": {}} | content

    def _in_use(self) -> dict[str, str]:
        return {f"perspective/{DEFAULT_TASK}": STARTER_ID} | self._choices()["active"]
