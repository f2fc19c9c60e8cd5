"""The one door to Neo4j: it runs named statements and turns the driver's errors into ours."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import Lock
from typing import Any, LiteralString, cast

import neo4j
from neo4j import exceptions

from ..core.errors import InvalidInputError, UnavailableError
from ..core.memory import without_collection
from ..core.time_limits import out_of_time, seconds_left
from ..cypher import statement
from .schema import Schema, parse_schema

LOST_CONNECTION = (exceptions.ServiceUnavailable, exceptions.SessionExpired)
RESTORING = "A restore into this store is under way or was interrupted. If it was, run the restore again."
# Each deadlock lets another writer finish, so this is about how many may be in the way.
MOST_DEADLOCKS = 200


class Runner(ABC):
    """Where statements run: each in a transaction of its own, or all in one."""

    schema: Schema

    def cypher(self, name: str, **identifiers: str) -> str:
        """A statement's text, over every relation of the schema unless `relations` names fewer."""
        return statement(name, **{"relations": self.schema.all_types} | identifiers)

    @abstractmethod
    def rows(self, text: str, /, **parameters: Any) -> list[neo4j.Record]: ...

    def run(self, name: str, /, **parameters: Any) -> Any:
        """Run a named statement and give its single value, if it returns one."""
        rows = self.rows(self.cypher(name), **parameters)
        return rows[0][0] if rows else None

    def write(self, name: str, /, **parameters: Any) -> Any:
        """As `run`, for a statement that writes."""
        return self.run(name, **parameters)


class Graph(Runner):
    def __init__(self, uri: str, user: str, password: str, restart: Callable[[], None] | None = None) -> None:
        """`restart` is for a server that is ours to restart."""
        self._restart = restart
        self.uri, self.schema, self._auth = "", parse_schema(), (user, password)
        self.settled_version: frozenset[str] = frozenset()
        self._asking, self._version = Lock(), (-math.inf, self.settled_version)
        self.connect(uri)

    def connect(self, uri: str) -> None:
        """Follow the server to `uri`: a private one that restarts may find its old port taken."""
        if uri == self.uri:
            return
        self.uri = uri
        try:
            self.driver = neo4j.GraphDatabase.driver(
                uri,
                auth=self._auth,
                # The driver's defaults keep a caller waiting for half a minute when the server is down.
                connection_timeout=3,
                connection_acquisition_timeout=5,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except exceptions.ConfigurationError, ValueError:
            raise InvalidInputError(
                "POLITIGRAPH_NEO4J_URI is not a Neo4j address. Write it like bolt://localhost:7687, "
                "with the user and password in their own settings."
            ) from None

    def close(self) -> None:
        self.driver.close()

    def read_schema(self) -> Schema:
        """Catch up with the store's schema, which another process may have changed."""
        self.schema = parse_schema(self.run("store/schema"))
        return self.schema

    def rows(self, text: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a statement that is safe to repeat, in a transaction of its own."""
        return self._alone(text, parameters)[0]

    def bookmarked(self, name: str) -> tuple[Any, frozenset[str]]:
        """A statement's single value, and what names the last commit. Later reads see that commit."""
        rows, bookmarks = self._alone(self.cypher(name), {})
        if bookmarks.raw_values != self.settled_version:
            # A commit is named a moment before it can be read. A query that is given its bookmark waits.
            self._alone(self.cypher("store/ping"), {}, bookmarks)
            self.settled_version = bookmarks.raw_values
        return rows[0][0], bookmarks.raw_values

    def version(self) -> frozenset[str]:
        """It changes with every write, whoever makes it."""
        called = time.perf_counter()
        with self._asking:
            # Callers that queue share an answer, but never one that was asked for before they came.
            if self._version[0] <= called:
                self._version = time.perf_counter(), self.bookmarked("store/ping")[1]
            return self._version[1]

    def _alone(
        self, text: str, parameters: dict[str, Any], after: neo4j.Bookmarks | None = None
    ) -> tuple[list[neo4j.Record], neo4j.Bookmarks]:
        def run() -> tuple[list[neo4j.Record], neo4j.Bookmarks]:
            with self.driver.session(bookmarks=after, fetch_size=-1) as session:
                return list(session.run(_limited(text), parameters)), session.last_bookmarks()

        with self._own_errors():
            return _persisting(run)

    def stream(self, text: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        with self._own_errors(), self.driver.session() as session:
            yield from session.run(_limited(text), parameters)

    def read_only(
        self, text: str, parameters: Mapping[str, Any]
    ) -> tuple[list[str], list[tuple[str, str, str]]]:
        """The nodes and relationships that a user's own query returns, by Neo4j's ids. It cannot write."""
        with self._own_errors(), self.driver.session(default_access_mode=neo4j.READ_ACCESS) as session:
            try:
                found = session.run(cast(LiteralString, text), dict(parameters)).graph()
            except exceptions.ClientError as error:
                raise InvalidInputError(f"Neo4j refused the query: {error.message}") from None
        ends = (
            (link.type, *(node.element_id for node in link.nodes if node is not None))
            for link in found.relationships
        )
        return [node.element_id for node in found.nodes], [(head, name, tail) for name, head, tail in ends]

    def exclusively[T](self, work: Callable[[Transaction], T], *, to_restore: bool = False) -> T:
        """Run `work` all or nothing, while no other of the product's processes writes.

        It is repeated after a deadlock, so it must be safe to repeat.
        """

        def locked() -> T:
            with self.driver.session() as session, session.begin_transaction(timeout=seconds_left()) as begun:
                transaction = Transaction(self.schema, begun)
                schema, is_restoring = transaction.run("store/lock")
                if is_restoring and not to_restore:
                    raise UnavailableError(RESTORING)
                self.schema = transaction.schema = parse_schema(schema)
                with without_collection():
                    return work(transaction)

        with self._own_errors():
            return _persisting(locked)

    def write(self, name: str, /, **parameters: Any) -> Any:
        return self.exclusively(lambda transaction: transaction.run(name, **parameters))

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        try:
            with _first_cause():
                yield
        except exceptions.AuthError as error:
            raise UnavailableError(
                f"Neo4j at {self.uri} refused the password. Check POLITIGRAPH_NEO4J_USER and "
                "POLITIGRAPH_NEO4J_PASSWORD, or for the private server the file neo4j/password in the home."
            ) from error
        except exceptions.IncompleteCommit as error:
            raise UnavailableError(
                f"Neo4j at {self.uri} stopped answering as it stored this, so either all of it is stored or "
                "none. Look in the history before you try again."
            ) from error
        except (*LOST_CONNECTION, exceptions.ConnectionPoolError) as error:
            raise UnavailableError(
                f"Neo4j is not answering at {self.uri}. Check that it is running, then try again."
            ) from error
        except exceptions.Neo4jError as error:
            if "TransactionTimedOut" in str(error.code) or str(error.code).endswith("LockClientStopped"):
                raise out_of_time() from error
            if str(error.code).endswith("OutOfMemoryError"):
                raise UnavailableError(
                    "Neo4j has too little memory for so large a change, so nothing was written. Make it in "
                    "parts, or give Neo4j more: for the private server, set POLITIGRAPH_NEO4J_HEAP=4g and "
                    "restart it."
                ) from error
            if str(error.code).startswith("Neo.DatabaseError.Transaction."):
                # After one failed write, Neo4j begins no transaction until it is restarted.
                if self._restart and str(error.code).endswith("StartFailed"):
                    self._restart()
                raise UnavailableError(
                    f"Neo4j at {self.uri} has failed, perhaps because its disk is full. Free some space. "
                    + ("It restarts by itself." if self._restart else "Then restart it.")
                ) from error
            if error.is_retryable() or str(error.code).startswith("Neo.ClientError.Security."):
                raise UnavailableError(f"Neo4j at {self.uri} cannot do this now: {error.message}") from error
            raise


def _persisting[T](attempt: Callable[[], T]) -> T:
    """The driver's own retries go by the clock: too long for an outage, and too short for a queue."""
    has_reconnected = False
    for _ in range(MOST_DEADLOCKS):
        try:
            return attempt()
        except LOST_CONNECTION as error:
            # A pooled connection may date from before the server's restart. A commit may have gone through.
            if has_reconnected or isinstance(error, exceptions.IncompleteCommit):
                raise
            has_reconnected = True
        except exceptions.TransientError as error:
            if not str(error.code).endswith("DeadlockDetected"):
                raise
    return attempt()


@contextmanager
def _first_cause() -> Iterator[None]:
    """The driver wraps the error of a transaction that failed between two reads of a result."""
    try:
        yield
    except exceptions.ResultFailedError as error:
        raise error.__cause__ or error from None


def _limited(text: str) -> neo4j.Query:
    return neo4j.Query(cast(LiteralString, text), timeout=seconds_left())


class Transaction(Runner):
    def __init__(self, schema: Schema, transaction: neo4j.Transaction) -> None:
        self.schema, self._transaction = schema, transaction

    def rows(self, text: str, /, **parameters: Any) -> list[neo4j.Record]:
        return list(self.stream(text, **parameters))

    def stream(self, text: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        return iter(self._transaction.run(cast(LiteralString, text), parameters))
