"""Commands that train and evaluate models."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .evaluation_report import show_evaluation
from .jobs import follow
from .options import Json
from .output import warn
from .record_options import given_fields, with_fields_of
from .runs import show_runs
from .workspace import analyst, workspace

if TYPE_CHECKING:
    from ..models.options import TrainingOptions
    from ..models.runs import Run

train = typer.Typer(
    no_args_is_help=True, help="Train a model. Its run takes over unless it is clearly worse."
)
Data = Annotated[
    Path | None, typer.Option(dir_okay=False, help="A file from `export pyg`, in place of the database.")
]
Queue = Annotated[bool, typer.Option("--queue", help="Give it to the worker, and follow its progress.")]
MODELS = {
    "embeddings": "Vectors for the graph's entities, which suggest facts and doubt others.",
    "perspective": "How articles lean, from their text and the graph.",
    "creators": "How articles lean, from the network of their authors and topics.",
    "category": "Any label, or else topics, with BERTGraph.",
}


def _records(*models: str) -> list[Any]:
    from ..models.options import OPTIONS_BY_MODEL, Protocol

    return [(OPTIONS_BY_MODEL | {"protocol": Protocol})[model] for model in models]


def _train(context: typer.Context, data: Data = None, queue: Queue = False, as_json: Json = False) -> None:
    from ..core.errors import InvalidInputError
    from ..models.trainer import retrain, why_not_active

    options = _records(str(context.info_name))[0].parse(given_fields(context))
    if data and (queue or getattr(options, "dependents", False)):
        raise InvalidInputError("--queue and --dependents need the database, so they cannot go with --data.")
    if data:
        runs = [_train_from_file(data, options)]
    elif queue:
        runs = _train_in_queue(options)
    else:
        with workspace() as (graph, settings, progress):
            runs = retrain(graph, settings, options, progress)
    print("\n".join(run.model_dump_json() for run in runs)) if as_json else show_runs(runs)
    for note in filter(None, map(why_not_active, runs)):
        warn(note)


for _model, _about in MODELS.items():
    train.command(_model, help=_about, cls=with_fields_of(lambda model=_model: _records(model)))(_train)


def _train_from_file(data: Path, options: TrainingOptions) -> Run:
    from ..core.progress import terminal_progress
    from ..core.settings import load_settings
    from ..models.runs import Runs
    from ..models.trainer import take_over, train_on
    from ..models.training_sets import examples_in

    settings = load_settings()
    with terminal_progress() as progress:
        run = train_on(examples_in(data, options), settings, options, progress)
    return take_over(Runs(settings), run, options.force)


def _train_in_queue(options: TrainingOptions) -> list[Run]:
    from ..api.jobs import Jobs
    from ..models.examples import check_trainable
    from ..models.runs import Runs

    with workspace() as (graph, settings, _):
        check_trainable(graph, options)
    job = Jobs(settings).submit(options.model, options.model_dump(), analyst(settings))
    warn(f"That is job {job.id}. Ctrl-C leaves it running; `politigraph jobs cancel {job.id}` stops it.")
    return [Runs(settings).get(run_id) for run_id in follow(job.id).runs]


EvaluateCommand = with_fields_of(lambda: _records("protocol", "perspective", "creators", "category"))


def evaluate(
    context: typer.Context,
    plot: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Draw the calibration here: .png, .svg or .pdf.")
    ] = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Cross-validate a model beside its baselines. No run is kept or activated."""
    from ..core.errors import InvalidInputError
    from ..core.progress import terminal_progress
    from ..core.settings import load_settings
    from ..models.examples import check_trainable, read_examples
    from ..models.options import READERS, Protocol
    from ..models.training_sets import examples_in

    fields = dict(given_fields(context))
    protocol = Protocol.parse({name: fields.pop(name) for name in Protocol.model_fields if name in fields})
    options = READERS[protocol.model].parse(fields)
    if plot and not (plot.suffix.lower() in (".png", ".svg", ".pdf") and plot.parent.is_dir()):
        raise InvalidInputError.from_fields(
            {"plot": "name a .png, .svg or .pdf file in a folder that exists"}
        )
    if data:
        examples = examples_in(data, options)
    else:
        with workspace() as (graph, _, progress):
            check_trainable(graph, options)
            examples = read_examples(graph, options, progress)
    with terminal_progress() as progress:
        from ..models.evaluation.cross_validation import cross_validate
        from ..models.perspective.lessons import prepare

        found = cross_validate(prepare(examples, load_settings(), options, progress), protocol, progress)
    print(found.model_dump_json(), flush=True) if as_json else show_evaluation(found)
    if plot:
        from ..models.evaluation.plot import plot_calibration

        plot_calibration(found, plot)
