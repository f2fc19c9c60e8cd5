"""Training the model that ships in the package."""

import shutil
from pathlib import Path

from ..core.errors import InvalidInputError
from ..core.progress import Progress
from ..core.settings import Settings
from ..ingest.articles.paths import read_articles
from ..ingest.pipeline import ingest
from ..ingest.sample import spread_over_publishers
from ..kg.graph import Graph
from .options import PerspectiveOptions
from .runs import STARTER_ID, VOCABULARY, WEIGHTS, Run, Runs
from .trainer import train

ARTICLES_PER_PUBLISHER = 90
OPTIONS = PerspectiveOptions(corpus="allsides-starter", hidden=128)


def build_starter_model(
    graph: Graph, settings: Settings, allsides: Path, output: Path, progress: Progress
) -> Run:
    entries = spread_over_publishers(read_articles(allsides, progress).entries, ARTICLES_PER_PUBLISHER)
    if problems := ingest(graph, entries, OPTIONS.corpus, progress).problems:
        raise InvalidInputError(f"{problems[0]}. Build the starter model in an empty POLITIGRAPH_HOME.")
    run = train(graph, settings, OPTIONS, progress)
    output.mkdir(parents=True, exist_ok=True)
    for name in (WEIGHTS, VOCABULARY):
        shutil.copyfile(Runs(settings).folder_of(run.id) / name, output / name)
    starter = run.model_copy(update={"id": STARTER_ID})
    starter.write(output)
    # Everyone who installs the package must be able to read it.
    (output / "run.json").chmod(0o644)
    return starter
