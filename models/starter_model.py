"""Training the model that ships in the package."""

import shutil
from pathlib import Path

from ..core.errors import InvalidInputError
from ..core.progress import Progress
from ..core.settings import Settings
from ..ingest.articles.intake import Intake
from ..ingest.pipeline import Destination, ingest
from ..ingest.sample import spread_over_publishers
from ..ingest.web import Web
from ..kg.graph import Graph
from ..kg.news.storing import ID_TAKEN
from .options import PerspectiveOptions
from .runs import STARTER_ID, VOCABULARY, WEIGHTS, Run, Runs
from .trainer import train

ARTICLES_PER_PUBLISHER = 90
OPTIONS = PerspectiveOptions(corpus="allsides-starter", hidden=128)


def build_starter_model(
    graph: Graph, settings: Settings, allsides: Path, output: Path, progress: Progress
) -> Run:
    items = spread_over_publishers(
        Intake(Web(), progress=progress).read([str(allsides)]), ARTICLES_PER_PUBLISHER
    )
    outcomes = ingest(graph, settings, items, Destination(corpus=OPTIONS.corpus), progress).articles
    if taken := [outcome for outcome in outcomes if outcome.reason == ID_TAKEN]:
        raise InvalidInputError(
            f"{taken[0].place}: {ID_TAKEN}. Build the starter model in an empty POLITIGRAPH_HOME."
        )
    run = train(graph, settings, OPTIONS, progress)
    output.mkdir(parents=True, exist_ok=True)
    for name in (WEIGHTS, VOCABULARY):
        shutil.copyfile(Runs(settings).folder_of(run.id) / name, output / name)
    starter = run.model_copy(update={"id": STARTER_ID})
    starter.write(output)
    # Everyone who installs the package must be able to read it.
    (output / "run.json").chmod(0o644)
    return starter
