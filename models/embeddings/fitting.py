"""Choosing the number of epochs on validation facts, scoring on held-out ones, and fitting to all."""

from collections.abc import Container, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice

import torch
from torch import Tensor

from ...core.progress import Progress, silent
from ...kg.subgraphs import Triple
from ..options import EmbeddingOptions
from .embeddings import Embeddings, Vocabulary
from .ranking import MIN_HELD_OUT, Ranker, by_frequency, hold_out

VALIDATION_FACTS = 400
PATIENCE = 3
# With nothing to validate on.
UNCHECKED_EPOCHS = 30
SEARCHING = "Finding the best number of epochs"


@dataclass(frozen=True)
class Candidate:
    """A model that has not seen some facts."""

    embeddings: Embeddings
    # None where there was nothing to validate on.
    epochs: int | None
    curves: dict[str, dict[int, float]]


@dataclass(frozen=True)
class Ranked:
    held_out: list[Triple]
    # [facts, 2], by the model and by the baseline.
    ranks: Tensor
    frequency_ranks: Tensor


def fit(
    triples: Sequence[Triple],
    options: EmbeddingOptions,
    epochs: int | None,
    device: torch.device,
    progress: Progress = silent,
) -> Embeddings:
    embeddings = Embeddings(Vocabulary.of(triples), options, device)
    epochs = epochs or min(options.epochs, UNCHECKED_EPOCHS)
    progress("Training embeddings", 0, epochs)
    for epoch, _ in enumerate(
        islice(embeddings.epochs(embeddings.vocabulary.mapped(triples)), epochs), start=1
    ):
        progress("Training embeddings", epoch, epochs)
    return embeddings


def fit_until_best(
    triples: Sequence[Triple], options: EmbeddingOptions, device: torch.device, progress: Progress = silent
) -> Candidate:
    """It stops when some of the facts, which it keeps aside, no longer rank better, and gives its best
    epoch.
    """
    kept, validation = hold_out(triples, "validation", VALIDATION_FACTS)
    if len(validation) < MIN_HELD_OUT:
        return Candidate(fit(triples, options, None, device, progress), None, {})
    vocabulary = Vocabulary.of(triples)
    embeddings, ranker = (
        Embeddings(vocabulary, options, device),
        Ranker(vocabulary.mapped(triples), len(vocabulary.entities)),
    )
    losses, scores, best, state, asked = {}, {}, 0, {}, vocabulary.mapped(validation)
    progress(SEARCHING, 0, options.epochs)
    for epoch, loss in enumerate(islice(embeddings.epochs(vocabulary.mapped(kept)), options.epochs), start=1):
        progress(SEARCHING, epoch, options.epochs)
        losses[epoch], scores[epoch] = (
            round(loss, 4),
            round(float((1 / ranker.ranks(embeddings.logits, asked)).mean()), 4),
        )
        if scores[epoch] > scores.get(best, -1):
            best, state = epoch, deepcopy(embeddings.model.state_dict())
        if epoch - best >= PATIENCE:
            break
    embeddings.model.load_state_dict(state)
    return Candidate(embeddings, best, {"loss": losses, "validation_mrr": scores})


def rank(
    embeddings: Embeddings,
    kept: Sequence[Triple],
    held_out: Sequence[Triple],
    among: Container[str] | None = None,
) -> Ranked:
    """With `among`, no other entity is a rival."""
    names = embeddings.vocabulary
    known, asked = names.mapped(kept), names.mapped(held_out)
    ranker = Ranker(torch.cat([known, asked]), len(names.entities))
    is_out = torch.tensor([among is not None and entity not in among for entity in names.entities])

    def logits(triples: Tensor, for_head: bool) -> Tensor:
        return embeddings.logits(triples, for_head).cpu().masked_fill(is_out, -torch.inf)

    baseline = by_frequency(known, len(names.entities))
    return Ranked(list(held_out), ranker.ranks(logits, asked), ranker.ranks(baseline, asked))
