"""The entity vectors that a classifier is trained with, and keeps."""

import numpy as np
import torch

from ...core.progress import Progress
from ...core.records import digest
from ...kg.subgraphs import Triple
from ..kgap.entity_vectors import EntityVectors
from ..options import EmbeddingOptions, PerspectiveOptions
from ..perspective.reading import is_kept
from ..runs import Runs
from .served import SLOT, read_vectors


def entity_vectors(
    triples: list[Triple], options: PerspectiveOptions, runs: Runs, device: torch.device, progress: Progress
) -> tuple[EntityVectors, str | None]:
    """The active run's, and its id, if it has these facts and settings. Otherwise fresh ones."""
    active = runs.active_in(SLOT)
    asked = options.model_dump(include={"method", "dimensions"}, exclude_none=True)
    wanted = EmbeddingOptions.parse((active.options if active else {"seed": options.seed}) | asked)
    triples = [triple for triple in triples if is_kept(options.keep_triples, options.seed, *triple)]
    ids, source = sorted({entity for head, _, tail in triples for entity in (head, tail)}), None
    if options.random_entities or len(ids) < 2:
        vectors = np.random.default_rng(options.seed).normal(size=(len(ids), wanted.dimensions))
    elif active and active.data_hash == digest(triples) and active.options == wanted.kept:
        (ids, vectors), source = read_vectors(runs, active), active.id
    else:
        from .fitting import fit, fit_until_best

        epochs = fit_until_best(triples, wanted, device, progress).epochs
        vectors = fit(triples, wanted, epochs, device, progress).entity_vectors.numpy()
    return EntityVectors.of(ids, vectors, triples), source
