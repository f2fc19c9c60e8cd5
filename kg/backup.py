"""Backups: a zip of every node and relationship, as JSON lines, and of the model runs.

Community Edition cannot dump a running server, and this also restores into any other server.
"""

import io
import json
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any

from pydantic_core import from_json, to_json

from ..core.errors import ConflictError, InvalidInputError, NewerFormatError
from ..core.progress import Progress, silent
from ..core.records import Record
from ..core.settings import Settings
from ..cypher import migrations
from .counts import Counts, count
from .graph import Graph, Transaction
from .indexes import index_relations
from .store import migrate
from .sweep import sweep
from .values import from_plain, to_plain

FORMAT = 1
MANIFEST, NODES, RELATIONSHIPS, RUNS = "manifest.json", "nodes.jsonl", "relationships.jsonl", "runs"
ROWS_PER_TRANSACTION = 5000
# A part of the history can be large.
BYTES_PER_TRANSACTION = 16 << 20


class Backup(Record):
    format: int
    politigraph: str
    created: datetime
    nodes: int
    relationships: int
    counts: Counts
    runs: int
    # The properties of the Store node: its version, its schema and the like.
    store: dict[str, Any]


def write_backup(graph: Graph, settings: Settings, file: IO[bytes], progress: Progress = silent) -> Backup:
    """Reads go on meanwhile; the product's writes wait."""

    def work(transaction: Transaction) -> Backup:
        file.seek(0)
        file.truncate()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            numbers = _write_nodes(transaction, archive, progress)
            backup = Backup(
                format=FORMAT,
                politigraph=version("politigraph"),
                created=datetime.now(UTC),
                nodes=len(numbers),
                relationships=_write_relationships(transaction, archive, numbers, progress),
                counts=count(transaction),
                runs=_write_runs(settings.folder(RUNS), archive),
                store=_portable(transaction.run("store/state")),
            )
            archive.writestr(MANIFEST, backup.model_dump_json(indent=2))
        return backup

    return graph.exclusively(work)


def _portable(store: dict[str, Any]) -> dict[str, Any]:
    """Without what counts this one server's transactions."""
    return {name: value for name, value in store.items() if name not in ("writes", "swept", "sweep_after")}


def _write_nodes(transaction: Transaction, archive: zipfile.ZipFile, progress: Progress) -> dict[str, int]:
    """A node is known by its line number."""
    numbers, total = {}, transaction.run("backup/size")
    with archive.open(NODES, "w", force_zip64=True) as lines:
        for element, labels, properties in transaction.stream(transaction.cypher("backup/nodes")):
            if labels != ["Store"] or properties.get("name") != "politigraph":
                numbers[element] = len(numbers)
                lines.write(to_json((labels, to_plain(properties))) + b"\n")
            if len(numbers) % 1000 == 0:
                progress("Saving nodes", len(numbers), total)
    return numbers


def _write_relationships(
    transaction: Transaction, archive: zipfile.ZipFile, numbers: dict[str, int], progress: Progress
) -> int:
    written = 0
    with archive.open(RELATIONSHIPS, "w", force_zip64=True) as lines:
        for done, (head, links) in enumerate(transaction.stream(transaction.cypher("backup/relationships"))):
            # Browser takes no lock, so it may have added a node since they were read.
            rows = [
                (numbers[head], relationship, numbers[tail], to_plain(properties))
                for relationship, tail, properties in links
                if head in numbers and tail in numbers
            ]
            lines.write(b"".join(to_json(row) + b"\n" for row in rows))
            written += len(rows)
            if done % 1000 == 0:
                progress("Saving relationships", done, len(numbers))
    progress("Saving relationships", len(numbers), len(numbers))
    return written


def _write_runs(folder: Path, archive: zipfile.ZipFile) -> int:
    # The choice of runs goes first: a finished run never changes, so every run that it names is then there.
    for path in folder.glob("*.json"):
        archive.write(path, f"{RUNS}/{path.name}")
    runs = [path for path in sorted(folder.glob("[!.]*")) if path.is_dir()]
    for path in (path for run in runs for path in sorted(run.rglob("*")) if path.is_file()):
        archive.write(path, f"{RUNS}/{path.relative_to(folder).as_posix()}")
    return len(runs)


def restore_backup(graph: Graph, settings: Settings, file: IO[bytes], progress: Progress = silent) -> Backup:
    """Only into a store that holds nobody's work. One that was interrupted can be run again."""
    backup, archive = _checked(file)
    folder = settings.folder(RUNS)
    if not graph.run("store/state").get("restoring"):
        sweep(graph, progress)

    def claim(transaction: Transaction) -> dict[str, Any]:
        store = transaction.run("store/state")
        for id in transaction.run("articles/samples"):
            transaction.run("articles/delete", id=id)
        if not store.get("restoring") and (
            transaction.run("backup/holds_work") or any(folder.glob("*/run.json"))
        ):
            raise ConflictError(
                "This store or home holds work that a restore would lose, so nothing was changed. Restore "
                "into an empty one: set POLITIGRAPH_HOME to a new folder, and use an empty server if you "
                "have your own."
            )
        transaction.run("store/set", properties={"restoring": True})
        return _portable(store)

    old = graph.exclusively(claim, to_restore=True)
    graph.run("backup/clear")
    _restore_graph(graph, archive, backup, progress)
    _restore_runs(archive, folder)
    graph.run("store/set", properties=dict.fromkeys(old) | backup.store | {"restoring": True})
    migrate(graph, migrations())
    index_relations(graph, graph.read_schema())
    graph.run("store/set", properties={"restoring": None})
    return backup


def _restore_graph(graph: Graph, archive: zipfile.ZipFile, backup: Backup, progress: Progress) -> None:
    def write(name: str, **parameters: Any) -> Any:
        return graph.exclusively(lambda transaction: transaction.run(name, **parameters), to_restore=True)

    elements: list[str] = []
    for rows in _batches(archive, NODES):
        elements += write(
            "backup/create_nodes", nodes=[(labels, from_plain(fields)) for labels, fields in rows]
        )
        progress("Restoring nodes", len(elements), backup.nodes)
    done = 0
    for rows in _batches(archive, RELATIONSHIPS):
        links = [
            (elements[head], kind, elements[tail], from_plain(fields)) for head, kind, tail, fields in rows
        ]
        write("backup/create_relationships", links=links)
        progress("Restoring relationships", done := done + len(rows), backup.relationships)


def _checked(file: IO[bytes]) -> tuple[Backup, zipfile.ZipFile]:
    try:
        archive = zipfile.ZipFile(file)
        manifest = json.loads(archive.read(MANIFEST))
        if manifest["format"] > FORMAT:
            raise NewerFormatError("The backup", manifest["format"], FORMAT)
        backup = Backup.model_validate(manifest)
        if (damaged := archive.testzip()) or not {NODES, RELATIONSHIPS} <= {*archive.namelist()}:
            raise ValueError(f"{damaged or 'a part'} is damaged")
        if backup.store["version"] > len(migrations()):
            raise NewerFormatError("The backup's store", backup.store["version"], len(migrations()))
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError, EOFError) as error:
        raise InvalidInputError(
            f"This is not a whole Politigraph backup ({error}). Nothing was changed."
        ) from None
    return backup, archive


def _batches(archive: zipfile.ZipFile, name: str) -> Iterator[list[Any]]:
    with io.BufferedReader(archive.open(name)) as file:  # pyright: ignore[reportArgumentType]
        while lines := file.readlines(BYTES_PER_TRANSACTION):
            for start in range(0, len(lines), ROWS_PER_TRANSACTION):
                yield [from_json(line) for line in lines[start : start + ROWS_PER_TRANSACTION]]


def _restore_runs(archive: zipfile.ZipFile, folder: Path) -> None:
    # `extract` keeps every name inside the folder that it is given.
    with tempfile.TemporaryDirectory(dir=folder, prefix=".restore-") as unpacked:
        archive.extractall(unpacked, [name for name in archive.namelist() if name.startswith(f"{RUNS}/")])
        # Folders before the file that names the active ones.
        for path in sorted(Path(unpacked, RUNS).glob("*"), key=Path.is_file):
            shutil.rmtree(folder / path.name, ignore_errors=True)
            path.replace(folder / path.name)
