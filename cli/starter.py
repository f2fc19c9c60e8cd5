"""Commands that rebuild what ships in the package."""

from pathlib import Path
from typing import Annotated

import typer

from .output import say, warn
from .runs import show_runs
from .workspace import workspace

starter = typer.Typer(no_args_is_help=True, help="Rebuild the graph and the model that ship in the package.")
Output = Annotated[Path, typer.Option(file_okay=False, help="The folder to write.")]


@starter.command()
def graph(data: Annotated[Path, typer.Argument(help="The folder of sources.")], output: Output) -> None:
    """Build the starter graph from its public sources."""
    from ..core.progress import terminal_progress
    from ..ingest.sources.starter import build_starter
    from ..kg.datasets import STARTER_FOLDER, Dataset

    with terminal_progress() as progress:
        build = build_starter(data, Dataset.read(STARTER_FOLDER).entities, progress)
    build.dataset.write(output)
    for row in build.unmatched:
        warn(f"Left out: {row}")
    say(f"Wrote {len(build.dataset.entities)} entities and {len(build.dataset.facts)} facts to {output}.")


@starter.command()
def model(
    allsides: Annotated[Path, typer.Argument(help="The AllSides folder or archive.")], output: Output
) -> None:
    """Ingest AllSides into this home, and train the starter model on it. A stopped run can be repeated."""
    from ..models.starter_model import build_starter_model

    with workspace() as (graph, settings, progress):
        run = build_starter_model(graph, settings, allsides, output, progress)
    show_runs([run])
