"""Training the models that ship in the package."""

import shutil
from pathlib import Path

from ..core.errors import InvalidInputError
from ..core.progress import Progress
from ..core.settings import Settings
from ..ingest.articles.intake import Intake
from ..ingest.pipeline import Destination, ingest
from ..ingest.web import Web
from ..kg.graph import Graph
from ..kg.news.storing import ID_TAKEN
from .examples import Examples, read_examples
from .options import PerspectiveOptions
from .perspective.training import HELD_OUT_ONE_IN, mark_of
from .runs import STARTER_ID, VOCABULARY, WEIGHTS, Run, Runs
from .text.topics import Topics
from .trainer import train_on

OPTIONS = PerspectiveOptions(corpus="allsides", force=True)


def build_starter_model(
    graph: Graph, settings: Settings, allsides: Path, output: Path, progress: Progress
) -> Run:
    """Articles and their vectors are kept as they are done, so running it again resumes it."""
    items = Intake(Web(), progress=progress).read([str(allsides)])
    outcomes = ingest(graph, settings, items, Destination(corpus=OPTIONS.corpus), progress).articles
    if taken := [outcome for outcome in outcomes if outcome.reason == ID_TAKEN]:
        raise InvalidInputError(
            f"{taken[0].place}: {ID_TAKEN}. Build the starter model in an empty POLITIGRAPH_HOME."
        )
    examples = read_examples(graph, OPTIONS, progress)
    run = train_on(examples, settings, OPTIONS, progress)
    output.mkdir(parents=True, exist_ok=True)
    for name in (WEIGHTS, VOCABULARY):
        shutil.copyfile(Runs(settings).folder_of(run.id) / name, output / name)
    progress("Learning topics", 0, 1)
    metrics = run.metrics | _write_topics(examples, output)
    starter = run.model_copy(update={"id": STARTER_ID, "metrics": metrics, "change": None})
    starter.write(output)
    # Everyone who installs the package must be able to read it.
    for path in output.iterdir():
        path.chmod(0o644)
    return starter


def _write_topics(examples: Examples, output: Path) -> dict[str, float]:
    sides: tuple[list, list] = [], []
    for subgraph in examples.subgraphs:
        sides[mark_of(subgraph) % HELD_OUT_ONE_IN == 0].append(subgraph)
    if not (topics := Topics.fit(sides[0])):
        raise InvalidInputError("These articles have too few topics to learn from.")
    topics.write(output)
    named = [
        (one.topic, guess) for one, guess in zip(sides[1], topics.predict(sides[1]), strict=True) if guess
    ]
    return {
        "topic_given": round(len(named) / len(sides[1]), 4),
        "topic_accuracy": round(sum(topic == guess for topic, guess in named) / max(1, len(named)), 4),
    }
