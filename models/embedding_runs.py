"""Training embeddings from Neo4j into a run, and handing their vectors to KGAP."""

import json
from collections.abc import Sequence

import torch
from safetensors.torch import load_file

from ..core.progress import Progress, prefixed
from ..core.records import digest
from ..core.settings import Settings
from ..kg.graph import Graph
from ..kg.subgraphs import Triple
from .article_graph import EntityVectors
from .device import choose_device
from .embeddings import MIN_HELD_OUT, Embeddings, hold_out
from .examples import facts
from .options import EmbeddingOptions
from .runs import EMBEDDINGS_TASK, VOCABULARY, WEIGHTS, Run, Runs


def train_embeddings(graph: Graph, settings: Settings, options: EmbeddingOptions, progress: Progress) -> Run:
    """Score a model that has not seen the held-out facts, then keep one that has seen them all."""
    device, triples = choose_device(settings.device), facts(graph)
    kept, held_out = hold_out(triples)
    metrics, note = {}, None
    if len(held_out) >= MIN_HELD_OUT:
        trial = Embeddings(kept, options, device).fit(prefixed(progress, "Without the held-out facts"))
        progress("Ranking the held-out facts", 0, 1)
        metrics = trial.rank(held_out)
    else:
        note = f"Evaluation was skipped: fewer than {MIN_HELD_OUT} facts could be held out."
    embeddings = Embeddings(triples, options, device).fit(progress)
    run = Run.new(
        model="embeddings",
        task=EMBEDDINGS_TASK,
        options=options.model_dump(),
        details={
            "entities": len(embeddings.entities),
            "triples": len(triples),
            "held_out": len(held_out),
            "facts_digest": digest(triples),
            "device": device.type,
        },
        metrics=metrics,
        note=note,
    )
    return Runs(settings).add(run, embeddings.write)


def entity_vectors(
    triples: Sequence[Triple], runs: Runs, device: torch.device, progress: Progress
) -> EntityVectors:
    """The active run's vectors if the facts are still those it saw; else fresh ones with its options."""
    active = next(iter(runs.active("embeddings")), None)
    if active and active.details["facts_digest"] == digest(triples):
        folder = runs.folder_of(active.id)
        ids, vectors = (
            json.loads((folder / VOCABULARY).read_text())["entities"],
            load_file(folder / WEIGHTS)["entities"],
        )
    else:
        fresh = Embeddings(triples, EmbeddingOptions(**active.options if active else {}), device).fit(
            progress
        )
        ids, vectors = fresh.entities, fresh.entity_vectors
    return EntityVectors(ids, vectors.half())
