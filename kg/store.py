"""Opening a home's graph, ready for use: server running, format current, starter graph in."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from filelock import FileLock

from ..core.errors import NewerFormatError
from ..core.progress import Progress, silent
from ..core.records import Record
from ..core.settings import Settings
from ..cypher import migrations
from .datasets import STARTER_FOLDER, Dataset
from .graph import Graph
from .imports import import_once, was_imported
from .schema import default_schema
from .server.instance import USER
from .server.lease import Lease

STARTER = "starter"


@dataclass(frozen=True)
class Store:
    graph: Graph
    # None on a server of the user's own.
    lease: Lease | None


class Counts(Record):
    entities: int
    facts: int
    articles: int
    corpora: dict[str, int]


@contextmanager
def open_store(settings: Settings, progress: Progress = silent, *, linger: bool = True) -> Iterator[Store]:
    """Without `linger`, a private server that nothing else is using stops when the block ends."""
    with ExitStack() as cleanup:
        if settings.neo4j_uri and settings.neo4j_password:
            lease = None
            address = (settings.neo4j_uri, settings.neo4j_user, settings.neo4j_password.get_secret_value())
        else:
            lease = Lease(settings)
            cleanup.callback(lease.release, stop_if_last=not linger)
            lease.ensure_running(progress)
            address = (lease.bolt_uri, USER, lease.instance.password)
        graph = Graph(*address, default_schema())
        cleanup.callback(graph.close)
        with FileLock(settings.folder("locks") / "set-up"):
            migrate(graph, migrations())
            if settings.starter_graph and not was_imported(graph, STARTER):
                progress("Loading the starter graph", 0, 1)
                import_once(graph, STARTER, Dataset.read(STARTER_FOLDER))
                progress("Loading the starter graph", 1, 1)
        yield Store(graph, lease)


def migrate(graph: Graph, steps: list[list[str]]) -> None:
    """Neo4j cannot change schema and data in one transaction, so every statement is safe to repeat."""
    version = graph.read("store/version")
    if version > len(steps):
        raise NewerFormatError(f"The store at {graph.uri}", version, len(steps))
    for number, statements in enumerate(steps[version:], start=version + 1):
        for text in statements:
            graph.rows(text)
        graph.rows(graph.cypher("store/set_version"), version=number)


def count(graph: Graph) -> Counts:
    counts = graph.read("store/counts")
    return Counts(**counts | {"corpora": dict(counts["corpora"])})
