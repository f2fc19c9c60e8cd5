"""One function over a stream of batches, in order and in several processes."""

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from threading import Thread
from typing import Any

from .errors import UnavailableError
from .memory import do_without_torch

# Enough that no worker waits while the caller stores a result.
BATCHES_PER_WORKER = 2
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def in_order[Batch, Result, Label](
    submit: Callable[[Batch], Future[Result]], batches: Iterable[tuple[Label, Batch]], workers: int
) -> Iterator[tuple[Label, Result]]:
    """Only a few batches for each worker are in memory. A label stays here, to join its result."""
    running: deque[tuple[Label, Future[Result]]] = deque()
    for label, batch in batches:
        running.append((label, submit(batch)))
        if len(running) > BATCHES_PER_WORKER * workers:
            label, future = running.popleft()
            yield label, future.result()
    yield from ((label, future.result()) for label, future in running)


def on_cores[Batch, Result, Label](
    work: Callable[[Batch], Result], batches: Iterable[tuple[Label, Batch]], workers: int
) -> Iterator[tuple[Label, Result]]:
    """`work` is sent to each process once, and must not need torch."""
    from loky import ProcessPoolExecutor
    from loky.process_executor import BrokenProcessPool

    pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(work, os.getpid()), env=_ONE_THREAD)
    try:
        yield from in_order(lambda batch: pool.submit(_work, batch), batches, workers)
    except BrokenProcessPool as error:
        raise UnavailableError(
            "A parsing process ended, perhaps for lack of memory. Run the command again to carry on, "
            "with a lower POLITIGRAPH_WORKERS if it recurs."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


_in_this_worker: list[Callable[[Any], Any]] = []


def _start(work: Callable[[Any], Any], parent: int) -> None:
    do_without_torch()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with, args=(parent,), daemon=True).start()
    _in_this_worker.append(work)


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _work(batch: Any) -> Any:
    return _in_this_worker[0](batch)
