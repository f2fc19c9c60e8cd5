"""Trained models as versioned folders, and which of them are in use."""

import json
import re
import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock

from ..core.errors import NotFoundError
from ..core.files import new_folder, read_versioned, write_atomically
from ..core.records import Record
from ..core.settings import Settings

FORMAT = 1
STARTER_FOLDER = Path(__file__).with_name("starter")
STARTER_ID = "starter"
WEIGHTS = "weights.safetensors"
VOCABULARY = "vocabulary.json"
EMBEDDINGS_TASK = "embeddings"


class Run(Record):
    id: str
    model: Literal["embeddings", "perspective"]
    task: str
    created: datetime
    options: dict[str, Any]
    # What it was trained on, and what else it needs in order to be used.
    details: dict[str, Any]
    metrics: dict[str, float]
    note: str | None = None
    active: bool = False

    @classmethod
    def new(cls, **fields: Any) -> "Run":
        now = datetime.now(UTC)
        return cls(id=f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}", created=now, **fields)

    @property
    def slot(self) -> str:
        return f"{self.model}/{self.task}"

    def write(self, folder: Path) -> None:
        content = {"format": FORMAT} | self.model_dump(mode="json", exclude={"active"})
        write_atomically(folder / "run.json", json.dumps(content, indent=2) + "\n")


class Runs:
    """One run is active for each task. Until a perspective run is, the one in the package stands in."""

    def __init__(self, settings: Settings) -> None:
        self._folder = settings.folder("runs")
        self._choices_file = self._folder / "active.json"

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
        return Run(**content | {"id": run_id, "active": run_id in self._choices().values()})

    def active(self, model: str) -> list[Run]:
        return [self.get(run_id) for slot, run_id in self._choices().items() if slot.startswith(f"{model}/")]

    def add(self, run: Run, write_files: Callable[[Path], None]) -> Run:
        """The run appears whole or not at all. It is not used until it is activated."""
        with new_folder(self.folder_of(run.id)) as draft:
            write_files(draft)
            run.write(draft)
        return run

    def activate(self, run_id: str) -> Run:
        slot = self.get(run_id).slot
        with FileLock(self._folder / ".lock"):
            content = {"format": FORMAT, "active": self._choices() | {slot: run_id}}
            write_atomically(self._choices_file, json.dumps(content, indent=2))
        return self.get(run_id)

    def _choices(self) -> dict[str, str]:
        chosen = read_versioned(self._choices_file, FORMAT)["active"] if self._choices_file.exists() else {}
        return {"perspective/perspective": STARTER_ID} | chosen
