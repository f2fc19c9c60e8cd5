"""Starting a training from its options. torch loads only once there is something to train on."""

from ..core.progress import Progress
from ..core.settings import Settings
from ..kg.graph import Graph
from .examples import facts, labelled_articles
from .options import EmbeddingOptions, PerspectiveOptions, TrainingOptions
from .runs import Run


def check_trainable(graph: Graph, options: TrainingOptions) -> None:
    if isinstance(options, PerspectiveOptions):
        labelled_articles(graph, options)
    facts(graph)


def train(graph: Graph, settings: Settings, options: TrainingOptions, progress: Progress) -> Run:
    check_trainable(graph, options)
    progress("Loading PyTorch", 0, 1)
    if isinstance(options, EmbeddingOptions):
        from .embedding_runs import train_embeddings

        return train_embeddings(graph, settings, options, progress)
    from .perspective_runs import train_perspective

    return train_perspective(graph, settings, options, progress)
