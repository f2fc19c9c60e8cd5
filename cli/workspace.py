"""What most commands begin with. Commands import what they use as they run, which keeps `--help` quick."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..core.progress import Progress
    from ..core.settings import Settings
    from ..kg.graph import Graph


@contextmanager
def workspace(*, as_found: bool = False) -> Iterator[tuple[Graph, Settings, Progress]]:
    from ..core.progress import terminal_progress
    from ..core.settings import load_settings
    from ..kg.store import open_store

    settings = load_settings()
    with terminal_progress() as progress, open_store(settings, progress, as_found=as_found) as store:
        yield store.graph, settings, progress


def analyst(settings: Settings) -> str:
    """Who signs a command's changes."""
    try:
        return settings.analyst or getpass.getuser()
    except KeyError, OSError:
        # A container's account may have no name.
        return "command line"
