"""Keeping a store's starter graph at the one in the package."""

import hashlib
from pathlib import Path
from typing import TYPE_CHECKING

from ...core.progress import Progress, prefixed, silent
from ..datasets import STARTER_FOLDER, Dataset
from ..graph import Graph
from ..schema import parse_schema

if TYPE_CHECKING:
    from .run import ImportReport

STARTER = "starter"
# In place of a version, for a store that does without.
DECLINED = "none"


def starter_version(folder: Path = STARTER_FOLDER) -> str:
    content = b"".join(path.read_bytes() for path in sorted(folder.iterdir()))
    return hashlib.sha256(content).hexdigest()[:20]


def import_starter(
    graph: Graph, by: str, progress: Progress = silent, dry_run: bool = False, folder: Path = STARTER_FOLDER
) -> ImportReport:
    # Every command checks the starter graph's version, and few need the time that this import takes.
    from .run import ImportOptions, Incoming, run_import

    dataset = Dataset.read(folder)
    return run_import(
        graph,
        lambda _: Incoming(dataset, reconcile=True),
        ImportOptions(dataset=STARTER, replace=True, dry_run=dry_run),
        by,
        prefixed(progress, "The starter graph"),
        {"starter": starter_version(folder)},
    )


def update_starter(
    graph: Graph, wanted: bool, progress: Progress = silent, folder: Path = STARTER_FOLDER
) -> None:
    """`wanted` counts only the first time. A store keeps to that choice whatever later settings say."""
    store = graph.run("store/state")
    loaded = store.get("starter")
    if loaded is None and (not wanted or "schema" in store):
        graph.run("store/set", properties={"starter": DECLINED})
    elif loaded not in (DECLINED, starter_version(folder)) and _may_update(graph):
        import_starter(graph, "Politigraph", progress, folder=folder)


def _may_update(graph: Graph) -> bool:
    """Not once an analyst has undone it, or has dropped from the schema what it needs."""
    packaged = parse_schema()
    fits = {*packaged.kinds} <= {
        *graph.schema.kinds
    } and packaged.relations.keys() <= graph.schema.relations.keys()
    return fits and not graph.run("changes/latest_import", dataset=STARTER)
