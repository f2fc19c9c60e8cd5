"""Sparing a process time and memory."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collection() -> Iterator[None]:
    """Python looks for cycles again and again while a large structure grows, which can double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def collect_seldom() -> None:
    """For a whole process. By default Python goes through all that it has imported, over and over."""
    gc.set_threshold(50_000)
    # Triton, which PyTorch loads, prints a page of "leaks" if the last collection is skipped.
    atexit.register(lambda: "triton" in sys.modules or gc.freeze())


@contextmanager
def hidden(*modules: str) -> Iterator[None]:
    """What is imported meanwhile finds these missing, unless they are loaded already."""
    absent = [name for name in modules if name not in sys.modules]
    sys.modules.update(dict.fromkeys(absent))  # pyright: ignore
    try:
        yield
    finally:
        for name in absent:
            del sys.modules[name]


def do_without_torch() -> None:
    """For a process that only parses. spaCy imports torch if it can, at seconds and hundreds of megabytes."""
    sys.modules.setdefault("torch", None)  # pyright: ignore[reportArgumentType]


def allow_torch() -> None:
    if sys.modules.get("torch", sys) is None:
        del sys.modules["torch"]
