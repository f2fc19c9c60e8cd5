"""Running batches on a Ray cluster that someone else has started."""

import logging
import signal
import socket
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from importlib.util import find_spec
from threading import RLock
from typing import Any, ClassVar, cast
from urllib.parse import urlsplit
from weakref import WeakValueDictionary, finalize

from .errors import PolitigraphError, UnavailableError
from .parallel import in_order

CONNECT_SECONDS = 3
_REMEDY = "or unset POLITIGRAPH_RAY_ADDRESS to work on this machine."


class Cluster:
    """It connects when first used, and stays connected for as long as anything refers to it.

    So a job's workers keep their models between calls, and an idle server does not hang on the cluster.
    """

    # Ray has one connection for a whole process. A finaliser may run while its own thread has the lock.
    _lock = RLock()
    _in_use: ClassVar[WeakValueDictionary[str, Cluster]] = WeakValueDictionary()

    def __init__(self, address: str) -> None:
        self._address = address
        self._shutdown: Callable[[], object] | None = None

    @classmethod
    def at(cls, address: str | None) -> Cluster | None:
        with cls._lock:
            return cls._in_use.setdefault(address, cls(address)) if address else None

    def map[Batch, Result, Label](
        self, start: Callable[[], Callable[[Batch], Result]], batches: Iterable[tuple[Label, Batch]]
    ) -> Iterator[tuple[Label, Result]]:
        """Each worker calls `start` once for its function. Ray repeats a batch whose worker has died."""
        self._connect()
        import ray
        from ray.exceptions import RayError

        try:
            # Inside a list, Ray leaves it to `_started` to fetch.
            task, wrapped = ray.remote(_run), [ray.put(start)]
            workers = int(ray.cluster_resources().get("CPU", 1))
            yield from in_order(lambda batch: task.remote(wrapped, batch).future(), batches, workers)
        except (RayError, ConnectionError) as error:
            if isinstance(cause := getattr(error, "cause", None), PolitigraphError):
                raise cause from None
            self.disconnect()
            raise UnavailableError(
                f"The Ray cluster at {self._address} failed: {_gist(cause or error)} Check that its nodes "
                f"are up and have this Politigraph, and run the command again to carry on, {_REMEDY}"
            ) from error

    def _connect(self) -> None:
        with self._lock:
            if self._shutdown:
                return
            if not (find_spec("ray") and find_spec("grpc")):
                raise UnavailableError(f"Ray is not installed. Install politigraph[ray], {_REMEDY}")
            place = urlsplit("//" + self._address.removeprefix("ray://"))
            handler = signal.getsignal(signal.SIGTERM)
            try:
                # Ray itself would keep trying for minutes.
                socket.create_connection((place.hostname, place.port or 0), CONNECT_SECONDS).close()
                import ray

                ray.init(self._address, log_to_driver=False, logging_level=logging.ERROR)
            except (OSError, RuntimeError, ValueError) as error:
                raise UnavailableError(
                    f"No Ray cluster could be joined at {self._address}: {_gist(error)} Start it, {_REMEDY}"
                ) from error
            self._shutdown = finalize(self, ray.shutdown)
            # Ray puts its own in place of the one that lets a command tidy up.
            if signal.getsignal(signal.SIGTERM) is not handler:
                signal.signal(signal.SIGTERM, handler)

    def disconnect(self) -> None:
        with self._lock:
            if self._shutdown:
                self._shutdown()
            self._shutdown = None


def _gist(error: BaseException) -> str:
    """Ray's messages hold whole tracebacks."""
    return (str(error).strip() or type(error).__name__).splitlines()[-1].rstrip(".") + "."


def _run(wrapped: list[Any], batch: Any) -> Any:
    return _started(wrapped[0])(batch)


@lru_cache(maxsize=1)
def _started(start: Any) -> Callable[[Any], Any]:
    import ray

    return cast(Callable[[], Any], ray.get(start))()
