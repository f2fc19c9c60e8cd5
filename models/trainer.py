"""Training a model from its options, and letting its run take over. torch loads only when it is needed."""

from collections.abc import Callable

from ..core.progress import Progress, prefixed
from ..core.settings import Settings
from ..kg.graph import Graph
from .embeddings.served import publish
from .examples import Examples, check_facts, check_trainable, read_examples
from .options import EmbeddingOptions, PerspectiveOptions, ReaderOptions, TrainingOptions
from .runs import STARTER_ID, Run, Runs


def train_on(examples: Examples, settings: Settings, options: TrainingOptions, progress: Progress) -> Run:
    """It needs no database, and activates nothing."""
    progress("Loading PyTorch", 0, 1)
    if isinstance(options, ReaderOptions):
        from .perspective.training import train_reader

        return train_reader(examples, settings, options, progress)
    assert isinstance(options, EmbeddingOptions)
    check_facts(examples.triples)
    from .embeddings.training import train_embeddings

    return train_embeddings(examples, settings, options, progress)


def train(graph: Graph, settings: Settings, options: TrainingOptions, progress: Progress) -> Run:
    check_trainable(graph, options)
    return train_on(read_examples(graph, options, progress), settings, options, progress)


def retrain(
    graph: Graph,
    settings: Settings,
    options: TrainingOptions,
    progress: Progress,
    hand_over: Callable[[Runs, Run, bool], Run] | None = None,
) -> list[Run]:
    """The run asked for, and then any dependents. Each takes over as soon as it is done."""
    runs, hand_over = Runs(settings), hand_over or take_over
    done = [hand_over(runs, train(graph, settings, options, progress), options.force)]
    if isinstance(options, EmbeddingOptions) and done[0].active:
        publish(graph, runs, done[0], progress)
        for old in runs.active("perspective") if options.dependents else ():
            again = PerspectiveOptions.parse(old.options | {"task": old.task})
            if old.id != STARTER_ID and again.uses_embeddings:
                new = train(graph, settings, again, prefixed(progress, old.task))
                done.append(hand_over(runs, new, options.force))
    return done


def take_over(runs: Runs, run: Run, force: bool) -> Run:
    return run if run.trial and run.trial.clearly_worse and not force else runs.activate(run.id)


def why_not_active(run: Run) -> str | None:
    if run.active or not (found := run.trial):
        return None
    return (
        f"The run {run.id} did not take over: on {found.items} items that neither was trained on, its "
        f"{found.measure} is {found.new:.3f} against {found.active:.3f} for {found.against}. To use "
        "it anyway: "
        f"politigraph runs activate {run.id}"
    )
