"""Running Politigraph as its users do, and watching what that costs."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from politigraph.core.settings import Settings
from politigraph.kg.server.instance import Instance

COMMAND = (sys.executable, "-c", "from politigraph.cli.main import main; main()")


@dataclass(frozen=True)
class Cost:
    seconds: float
    # Of Python and Neo4j together. Other work on the machine changes this less than it does the clock.
    core_seconds: float
    python_gb: float


def settings_for(home: Path) -> Settings:
    return Settings(home=home, neo4j_uri=None)


def python_gb(process: psutil.Process) -> float:
    """Held by a process and the Python processes under it."""
    held = 0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            held += member.memory_info().rss * (member.name() != "java")
    return held / 2**30


def cost(home: Path, *arguments: object) -> Cost:
    """Of one command, with the home's Neo4j already up."""
    java = Instance(home / "neo4j").process()
    assert java

    def core_seconds() -> float:
        return sum(java.cpu_times()[:2]) + sum(os.times()[2:4])

    start, used, peak = time.perf_counter(), core_seconds(), 0.0
    command = psutil.Popen(
        [*COMMAND, *map(str, arguments)], env=settings_for(home).environment(), stdout=subprocess.DEVNULL
    )
    while command.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, python_gb(command))
        time.sleep(0.2)
    assert command.returncode == 0
    return Cost(time.perf_counter() - start, core_seconds() - used, peak)


@contextmanager
def served(home: Path, *options: str) -> Iterator[tuple[str, psutil.Popen]]:
    """The address of `politigraph serve` on this home, and its process."""
    with psutil.Popen(
        [*COMMAND, "serve", "--port", "0", *options],
        env=settings_for(home).environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            yield (
                next(found[0] for line in process.stdout if (found := re.search(r"http://[\d.:]+", line))),
                process,
            )
        finally:
            process.terminate()
