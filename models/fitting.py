"""Fitting KGAP to article graphs. It takes tensors and needs no database."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import cast

import torch
from sklearn.metrics import f1_score
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch_geometric.data import HeteroData

from ..core.progress import Progress, prefixed
from ..kg.subgraphs import Labelled
from .calibration import best_temperature, earns_confidence, weighted_loss
from .classifier import Classifier, batched, predict
from .device import has_fast_bfloat16
from .kgap import KGAP
from .options import PerspectiveOptions
from .splits import make_splits
from .weighting import article_weights

BATCH_SIZE = 16
LEARNING_RATE = 1e-3
# The λ of equation 8.
WEIGHT_DECAY = 1e-5
PATIENCE = 5
AVERAGED_EPOCHS = 2
EPOCHS_WITHOUT_VALIDATION = 20
# Enough to measure each feature's mean and spread.
ARTICLES_FOR_SCALING = 2000


@dataclass(frozen=True)
class Validation:
    epochs: int
    scored_on: str = "none"
    temperature: float = 1
    can_be_confident: bool = False
    metrics: dict[str, float] = field(default_factory=dict)


def fit(
    graphs: Sequence[HeteroData],
    articles: Sequence[Labelled],
    options: PerspectiveOptions,
    device: torch.device,
    progress: Progress,
) -> tuple[Classifier, Validation]:
    """Pick the epochs and temperature on a fifth of the articles, then train afresh on all of them."""
    validation = validate(graphs, articles, options, device, prefixed(progress, "Validating"))
    labels = _labels(articles)
    models = train_epochs(graphs, articles, labels, options, device, prefixed(progress, "Training"))
    model = next(islice(models, validation.epochs - 1, None))
    return Classifier(model, labels, validation.temperature, validation.can_be_confident), validation


def validate(
    graphs: Sequence[HeteroData],
    articles: Sequence[Labelled],
    options: PerspectiveOptions,
    device: torch.device,
    progress: Progress,
) -> Validation:
    splits, scored_on = make_splits(articles, options.seed)
    if not splits:
        return Validation(min(options.epochs, EPOCHS_WITHOUT_VALIDATION))
    labels, (train, held_out) = _labels(articles), splits[0]
    models = train_epochs(
        [graphs[row] for row in train], [articles[row] for row in train], labels, options, device, progress
    )
    unseen = [articles[row] for row in held_out]
    truth, weights = _truth(unseen, labels), article_weights(unseen)
    trials = []
    for epoch, model in enumerate(islice(models, options.epochs), start=1):
        logits = predict(model, [graphs[row] for row in held_out])
        temperature, loss = best_temperature(logits, truth, weights)
        trials.append((loss, epoch, temperature, logits))
        if epoch - min(trials)[1] >= PATIENCE:
            break
    loss, epoch, temperature, logits = min(trials)
    metrics = score(truth.tolist(), logits.argmax(1).tolist()) | {"loss": round(loss, 4)}
    confident = earns_confidence((logits / temperature).softmax(1), truth, unseen)
    return Validation(epoch, scored_on, round(temperature, 3), confident, metrics)


def train_epochs(
    graphs: Sequence[HeteroData],
    articles: Sequence[Labelled],
    labels: list[str],
    options: PerspectiveOptions,
    device: torch.device,
    progress: Progress,
) -> Iterator[KGAP]:
    """After each epoch, for as long as the caller asks, a moving average of the weights.

    The weights themselves swing from one small batch to the next, and their average scores better.
    """
    truth, weights = _truth(articles, labels).to(device), article_weights(articles).to(device)
    torch.manual_seed(options.seed)
    widths = (graphs[0][kind].x.shape[1] for kind in ("paragraph", "entity"))
    model = KGAP(*widths, hidden=options.hidden, layers=options.layers, labels=len(labels))
    sample = [graphs[row] for row in torch.randperm(len(graphs))[:ARTICLES_FOR_SCALING].tolist()]
    model.text_scale.fit([graph["paragraph"].x for graph in sample])
    model.entity_scale.fit([graph["entity"].x for graph in sample])
    model.to(device)
    optimizer = torch.optim.Adam(model.parameters(), lr=LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True)
    decay = 1 - 1 / (AVERAGED_EPOCHS * math.ceil(len(graphs) / BATCH_SIZE))
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(decay))
    for epoch in range(1, options.epochs + 1):
        batches = torch.randperm(len(graphs)).split(BATCH_SIZE)
        for done, rows in enumerate(batches, start=1):
            batch = batched([graphs[row] for row in rows.tolist()], device)
            with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device)):
                logits = model(batch)
            optimizer.zero_grad()
            weighted_loss(logits, truth[rows], weights[rows]).backward()
            optimizer.step()
            average.update_parameters(model)
            progress(f"epoch {epoch}", done, len(batches))
        yield cast(KGAP, average.module)


def score(truth: Sequence[int | str], predicted: Sequence[int | str]) -> dict[str, float]:
    """`majority` is the accuracy of always giving the commonest label."""
    metrics = {
        "accuracy": sum(one == other for one, other in zip(truth, predicted, strict=True)) / len(truth),
        "macro_f1": float(f1_score(truth, predicted, average="macro")),
        "majority": max(Counter(truth).values()) / len(truth),
    }
    return {name: round(value, 4) for name, value in metrics.items()}


def _labels(articles: Sequence[Labelled]) -> list[str]:
    return sorted({article.label for article in articles})


def _truth(articles: Sequence[Labelled], labels: list[str]) -> torch.Tensor:
    return torch.tensor([labels.index(article.label) for article in articles])
