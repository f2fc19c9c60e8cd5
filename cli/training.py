"""Commands that train, evaluate and choose models."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from .options import Json, given
from .output import say, table
from .workspace import workspace

if TYPE_CHECKING:
    from ..models.options import TrainingOptions
    from ..models.runs import Run

train = typer.Typer(no_args_is_help=True, help="Train a model. Its run takes over when it is done.")
runs = typer.Typer(help="List the trained models, or choose the one to use.")

# Left at None, an option takes the default in models/options.py, which the API shares.
Corpus = Annotated[str | None, typer.Option(help="Without one, every labelled article.")]
Task = Annotated[str | None, typer.Option(help="Needed only where the labels are for several tasks.")]
Encoder = Annotated[str | None, typer.Option(help="A Hugging Face model's name, or a folder.")]
MaxWords = Annotated[int | None, typer.Option(help="How much of an article is read.")]
Hidden = Annotated[int | None, typer.Option(help="The width of the graph network.")]
Layers = Annotated[int | None, typer.Option(help="Gated R-GCN layers; 0 reads the text alone.")]
Epochs = Annotated[int | None, typer.Option(help="Passes over the data.")]
Seed = Annotated[int | None, typer.Option(help="For the random numbers.")]


@train.command()
def embeddings(
    context: typer.Context,
    method: Annotated[str | None, typer.Option(help="transe or rotate.")] = None,
    dimensions: Annotated[int | None, typer.Option(help="The length of a vector.")] = None,
    epochs: Epochs = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Train vectors for the graph's entities, and rank held-out facts with them."""
    from ..models.options import EmbeddingOptions

    _train(EmbeddingOptions.parse(given(context)), as_json)


@train.command()
def perspective(
    context: typer.Context,
    corpus: Corpus = None,
    task: Task = None,
    encoder: Encoder = None,
    max_words: MaxWords = None,
    hidden: Hidden = None,
    layers: Layers = None,
    epochs: Epochs = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Train KGAP on labelled articles."""
    from ..models.options import PerspectiveOptions

    _train(PerspectiveOptions.parse(given(context)), as_json)


def evaluate(
    context: typer.Context,
    corpus: Corpus = None,
    task: Task = None,
    encoder: Encoder = None,
    max_words: MaxWords = None,
    hidden: Hidden = None,
    layers: Layers = None,
    epochs: Epochs = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Cross-validate KGAP on labelled articles. No run is kept or activated."""
    from ..models.options import PerspectiveOptions
    from ..models.trainer import check_trainable

    options = PerspectiveOptions.parse(given(context))
    with workspace() as (graph, settings, progress):
        check_trainable(graph, options)
        from ..models.perspective_runs import evaluate

        result = evaluate(graph, settings, options, progress)
    if as_json:
        print(result.model_dump_json())
        return
    say(f"{result.task}: {result.articles} articles, scored on {result.scored_on}")
    rows = [*enumerate(result.folds, start=1), ("all", result.metrics)]
    header = ["FOLD", *map(str.upper, result.metrics)]
    table(header, ([str(fold), *(f"{value:.3f}" for value in scores.values())] for fold, scores in rows))
    say(f"Confident of {result.confident} articles, and right on {result.confident_and_right} of those.")


@runs.callback(invoke_without_command=True)
def list_runs(context: typer.Context, as_json: Json = False) -> None:
    from ..core.settings import load_settings
    from ..models.runs import Runs

    if context.invoked_subcommand:
        return
    found = Runs(load_settings()).all()
    if as_json:
        print(json.dumps({"runs": [run.model_dump(mode="json") for run in found]}))
    else:
        show_runs(found)


@runs.command()
def activate(run_id: Annotated[str, typer.Argument(metavar="RUN")]) -> None:
    """Use this run for its task. A server follows at its next request."""
    from ..core.settings import load_settings
    from ..models.runs import Runs

    show_runs([Runs(load_settings()).activate(run_id)])


def show_runs(found: list["Run"]) -> None:
    def row(run: "Run") -> list[str]:
        scores = ", ".join(f"{name} {value:.3f}" for name, value in run.metrics.items())
        method = run.options.get("method", "kgap")
        return [run.id, "yes" if run.active else "", run.task, method, scores or run.note or ""]

    table(["RUN", "ACTIVE", "TASK", "METHOD", "SCORES"], map(row, found))


def _train(options: "TrainingOptions", as_json: bool) -> None:
    from ..models.runs import Runs
    from ..models.trainer import train

    with workspace() as (graph, settings, progress):
        run = Runs(settings).activate(train(graph, settings, options, progress).id)
    if as_json:
        print(run.model_dump_json())
    else:
        show_runs([run])
