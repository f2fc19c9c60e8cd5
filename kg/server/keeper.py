"""The small process that owns a home's Neo4j.

It keeps the server up while any command holds a lease, restarts it after a crash, and stops it once the
last lease is gone. Leases are file locks, so a command that is killed gives its lease up too.
"""

import signal
import sys
import time
from pathlib import Path

from filelock import FileLock, Timeout

from ...core.files import is_held
from .instance import Instance, stop

POLL_SECONDS = 0.2


def has_clients(instance: Instance) -> bool:
    """Call with the control lock held: a lease is made and locked under it."""
    for lease in instance.leases.iterdir():
        if is_held(lease):
            return True
        lease.unlink(missing_ok=True)
    return False


def keep(instance: Instance, jars: Path, heap: str, linger: float) -> None:
    with FileLock(instance.keeper_lock) as keeping:
        java = instance.launch(jars, heap)
        came_up, last_used = False, time.monotonic()
        try:
            while instance.leases.is_dir():
                time.sleep(POLL_SECONDS)
                if java.poll() is not None:
                    if not came_up:
                        return
                    java, came_up = instance.launch(jars, heap), False
                came_up = came_up or instance.is_listening()
                try:
                    with instance.control.acquire(timeout=0):
                        if has_clients(instance):
                            last_used = time.monotonic()
                        elif instance.stop_request.exists() or time.monotonic() - last_used >= linger:
                            stop(java.pid)
                            keeping.release()
                            return
                except Timeout:
                    continue
        finally:
            if java.poll() is None:
                stop(java.pid)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    folder, jar_folder, heap_size, linger_seconds = sys.argv[1:]
    keep(Instance(Path(folder)), Path(jar_folder), heap_size, float(linger_seconds))
