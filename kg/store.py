"""Opening a home's graph, ready for use: server running, format current, starter graph in."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from filelock import FileLock

from ..core.errors import NewerFormatError, UnavailableError
from ..core.progress import Progress, silent
from ..core.settings import Settings
from ..cypher import migrations
from .graph import RESTORING, Graph
from .importing.starter import update_starter
from .indexes import index_relations
from .server.instance import USER
from .server.lease import Lease


@dataclass(frozen=True)
class Store:
    graph: Graph
    # None on a server of the user's own.
    lease: Lease | None


@contextmanager
def open_store(
    settings: Settings, progress: Progress = silent, *, linger: bool = True, as_found: bool = False
) -> Iterator[Store]:
    """Without `linger`, a private server that nothing else is using stops when the block ends.

    `as_found` is for setting a schema or restoring a backup, which a new store's starter graph would hinder.
    """
    with ExitStack() as cleanup:
        if settings.neo4j_uri and settings.neo4j_password:
            lease = None
            address = (settings.neo4j_uri, settings.neo4j_user, settings.neo4j_password.get_secret_value())
        else:
            lease = Lease(settings)
            cleanup.callback(lease.release, stop_if_last=not linger)
            lease.ensure_running(progress)
            address = (lease.bolt_uri, USER, lease.instance.password)
        graph = Graph(*address, restart=lease.instance.kill if lease else None)
        cleanup.callback(graph.close)
        with FileLock(settings.folder("locks") / "set-up"):
            migrate(graph, migrations())
            index_relations(graph, graph.read_schema())
            if not as_found:
                if graph.run("store/state").get("restoring"):
                    raise UnavailableError(RESTORING)
                update_starter(graph, settings.starter_graph, progress)
        yield Store(graph, lease)


def migrate(graph: Graph, steps: list[list[str]]) -> None:
    """Neo4j cannot change schema and data in one transaction, so every statement is safe to repeat."""
    version = graph.run("store/state").get("version", 0)
    if version > len(steps):
        raise NewerFormatError(f"The store at {graph.uri}", version, len(steps))
    for number, statements in enumerate(steps[version:], start=version + 1):
        for text in statements:
            graph.rows(text)
        graph.run("store/set", properties={"version": number})
