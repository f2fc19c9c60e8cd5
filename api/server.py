"""`serve`: the database, the API and the worker, until they are told to stop."""

import errno
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from threading import Event, Thread

from waitress.server import create_server

from ..core.errors import PolitigraphError, UnavailableError
from ..core.progress import Progress
from ..core.settings import Settings
from ..ingest.inputs import MAX_BYTES as MAX_UPLOAD_BYTES
from ..ingest.samples import add_samples
from ..kg.store import Store, open_store
from ..models.predicting import predict
from .access import is_loopback
from .app import create_app
from .limits import THREADS
from .monitoring import start_logging
from .problems import MAX_BODY_BYTES
from .services import Services
from .warming import warm_up
from .worker import work

WATCH_SECONDS = 2
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Server:
    url: str
    is_private: bool
    store: Store
    # Blocks until the process is interrupted.
    run: Callable[[], None]


@contextmanager
def start_server(
    settings: Settings, host: str, port: int, with_worker: bool, progress: Progress
) -> Iterator[Server]:
    with ExitStack() as cleanup:
        # First, so that a port in use is reported before anything is downloaded or started.
        listener = cleanup.enter_context(_listen(host, port))
        address, port = listener.getsockname()[:2]
        store = cleanup.enter_context(open_store(settings, progress, linger=False))
        services = Services.of(store.graph, settings, store.lease)
        start_logging()
        server = create_server(
            create_app(services, listens_on_loopback=is_loopback(address)),
            sockets=[listener],
            threads=THREADS,
            ident="Politigraph",
            max_request_body_size=MAX_UPLOAD_BYTES + MAX_BODY_BYTES,
            # They are never trusted, but they show that a request came through a proxy.
            clear_untrusted_proxy_headers=False,
        )
        stopping = Event()
        threads = [Thread(target=_watch_database, args=(store, stopping))]
        threads += [Thread(target=work, args=(settings, stopping))] if with_worker else []
        for thread in threads:
            thread.start()
            cleanup.callback(thread.join)
        cleanup.callback(stopping.set)

        def run() -> None:
            Thread(target=_load_models, args=(services,), daemon=True).start()
            Thread(target=warm_up, args=(store.graph,), daemon=True).start()
            server.run()

        yield Server(
            f"http://{f'[{address}]' if ':' in address else address}:{port}", is_loopback(address), store, run
        )


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UnavailableError(
                f"Port {port} is in use. Stop what is using it, or choose another: "
                f"`politigraph serve --port {port + 1}`, or `make serve ARGS='--port {port + 1}'`."
            ) from None
        raise UnavailableError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Check --host and --port."
        ) from None


def _watch_database(store: Store, stopping: Event) -> None:
    while not stopping.wait(WATCH_SECONDS):
        try:
            if store.lease:
                store.lease.ensure_running()
                store.graph.connect(store.lease.bolt_uri)
            store.graph.read_schema()
        except (PolitigraphError, OSError) as error:
            log.warning("%s", error)


def _load_models(services: Services) -> None:
    try:
        samples = add_samples(services.graph, services.settings)
        services.analyzer.load()
        predict(services.graph, services.analyzer.panel, samples)
    except PolitigraphError as error:
        log.warning("Articles cannot be analysed yet. %s", error)
