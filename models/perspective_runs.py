"""Training and cross-validating KGAP on the articles in Neo4j."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from torch_geometric.data import HeteroData

from ..core.errors import InvalidInputError
from ..core.progress import Progress, prefixed
from ..core.records import Record
from ..core.settings import Settings
from ..kg.graph import Graph
from ..kg.subgraphs import Labelled, read_subgraphs
from .article_graph import EntityVectors, build_graphs
from .device import choose_device
from .embedding_runs import entity_vectors
from .encoder import TextEncoder
from .examples import facts, labelled_articles
from .fitting import fit, score
from .judge import write_weights
from .options import CONFIDENT_PROBABILITY, PerspectiveOptions
from .runs import Run, Runs
from .splits import FOLDS, given_splits, make_splits
from .vector_cache import encode_cached


class Evaluation(Record):
    task: str
    articles: int
    scored_on: str
    # Over the predictions of all folds together.
    metrics: dict[str, float]
    confident: int
    confident_and_right: int
    folds: list[dict[str, float]]
    options: PerspectiveOptions


@dataclass(frozen=True)
class TrainingData:
    articles: list[Labelled]
    graphs: list[HeteroData]
    entities: EntityVectors
    encoder: TextEncoder
    device: torch.device


def read_training_data(
    graph: Graph, settings: Settings, options: PerspectiveOptions, progress: Progress
) -> TrainingData:
    device, articles = choose_device(settings.device), labelled_articles(graph, options)
    # A folder must still be found when the run is used from another directory.
    folder = Path(options.encoder).expanduser()
    encoder = TextEncoder(str(folder.resolve()) if folder.is_dir() else options.encoder, device, progress)
    entities = entity_vectors(facts(graph), Runs(settings), device, progress)
    subgraphs = read_subgraphs(graph, [article.id for article in articles], progress)
    # Browser can delete an article, or its paragraphs, at any time.
    articles = [row for row in articles if row.id in subgraphs and subgraphs[row.id].paragraphs]
    encode = partial(encode_cached, encoder, folder=settings.folder("vectors"), progress=progress)
    graphs = build_graphs(
        [subgraphs[article.id] for article in articles], options.max_words, encode, entities
    )
    return TrainingData(articles, graphs, entities, encoder, device)


def train_perspective(
    graph: Graph, settings: Settings, options: PerspectiveOptions, progress: Progress
) -> Run:
    data = read_training_data(graph, settings, options, progress)
    classifier, validation = fit(data.graphs, data.articles, options, data.device, progress)
    skipped = (
        f"Validation was skipped: it needs {FOLDS} articles each of two labels. The model is never confident."
    )
    run = Run.new(
        model="perspective",
        task=data.articles[0].task,
        options=options.model_dump() | {"encoder": data.encoder.name},
        details={
            "labels": dict(sorted(Counter(article.label for article in data.articles).items())),
            "epochs": validation.epochs,
            "scored_on": validation.scored_on,
            "temperature": classifier.temperature,
            "can_be_confident": classifier.can_be_confident,
            "encoder_fingerprint": data.encoder.fingerprint,
            "device": data.device.type,
        },
        metrics={f"validation_{name}": value for name, value in validation.metrics.items()},
        note=None if validation.metrics else skipped,
    )
    return Runs(settings).add(run, partial(write_weights, classifier, data.entities))


def evaluate(graph: Graph, settings: Settings, options: PerspectiveOptions, progress: Progress) -> Evaluation:
    """Each fold is scored once, by a model whose every choice was made on the other folds. No run is kept."""
    data = read_training_data(graph, settings, options, progress)
    splits, scored_on = given_splits(data.articles), "the corpus's folds"
    if not splits:
        splits, scored_on = make_splits(data.articles, options.seed)
    if not splits:
        raise InvalidInputError(
            f"Evaluation needs {FOLDS} articles each of two labels. Ingest more labelled articles."
        )
    truth, predicted, confident, folds = [], [], [], []
    for number, (train, test) in enumerate(splits, start=1):
        graphs, articles = [data.graphs[row] for row in train], [data.articles[row] for row in train]
        classifier, _ = fit(
            graphs, articles, options, data.device, prefixed(progress, f"Fold {number}/{len(splits)}")
        )
        chances = classifier.probabilities([data.graphs[row] for row in test])
        truth += [data.articles[row].label for row in test]
        predicted += [max(row, key=row.__getitem__) for row in chances]
        confident += [
            classifier.can_be_confident and max(row.values()) >= CONFIDENT_PROBABILITY for row in chances
        ]
        folds.append(score(truth[-len(test) :], predicted[-len(test) :]))
    right = [one == other for one, other, sure in zip(truth, predicted, confident, strict=True) if sure]
    return Evaluation(
        task=data.articles[0].task,
        articles=len(truth),
        scored_on=scored_on,
        metrics=score(truth, predicted),
        confident=len(right),
        confident_and_right=sum(right),
        folds=folds,
        options=options,
    )
