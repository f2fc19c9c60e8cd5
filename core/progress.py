"""How long work reports on itself, without knowing whether a terminal or a job is listening."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn
from rich.progress import Progress as Bars

# Called with the stage's name, the steps done and the steps in all.
Progress = Callable[[str, int, int], None]

# In place of the steps in all, for a stream.
UNKNOWN = 0
LOG_LINE_SECONDS = 10


def silent(stage: str, done: int, total: int) -> None:
    pass


def throttled(report: Progress, seconds: float) -> Progress:
    """Pass on each stage's first and last report, and one every `seconds` between them."""
    last_stage, last_time = "", 0.0

    def sometimes(stage: str, done: int, total: int) -> None:
        nonlocal last_stage, last_time
        if stage != last_stage or done == total or time.monotonic() - last_time >= seconds:
            last_stage, last_time = stage, time.monotonic()
            report(stage, done, total)

    return sometimes


def prefixed(report: Progress, prefix: str) -> Progress:
    return lambda stage, done, total: report(f"{prefix}: {stage}", done, total)


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """A bar on standard error, or occasional lines where that is a log file."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield throttled(
            lambda stage, done, total: console.out(f"{stage}: {done}" + f"/{total}" * bool(total)),
            LOG_LINE_SECONDS,
        )
        return
    columns = (*Bars.get_default_columns()[:2], MofNCompleteColumn(), Bars.get_default_columns()[-1])
    with Bars(*columns, console=console, transient=True, redirect_stdout=False) as bars:
        task, current = bars.add_task("", visible=False), ""

        def draw(stage: str, done: int, total: int) -> None:
            nonlocal task, current
            if stage != current:
                current = stage
                bars.remove_task(task)
                task = bars.add_task(stage, total=None)
            bars.update(task, completed=done, total=total or None, visible=done != total)

        yield draw
