"""Training embeddings into a run."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from ...core.progress import Progress, prefixed
from ...core.records import digest
from ...core.settings import Settings
from ...kg.subgraphs import Triple
from ..device import choose_device
from ..examples import Examples
from ..options import EmbeddingOptions
from ..runs import VOCABULARY, WEIGHTS, Run, Runs, Trial
from ..trials import trial
from .doubting import suspect_facts
from .embeddings import Embeddings
from .fitting import Ranked, fit, fit_until_best, rank
from .ranking import MIN_HELD_OUT, hold_out, mark_of, metrics_of
from .served import HUNCHES, SLOT
from .suggesting import missing_facts

RANKS = "ranks.safetensors"


def train_embeddings(
    examples: Examples, settings: Settings, options: EmbeddingOptions, progress: Progress
) -> Run:
    """Score a model that has not seen the held-out facts, then keep one that has seen them all."""
    device, triples, runs = choose_device(settings.device), examples.triples, Runs(settings)
    kept, held_out = hold_out(triples)
    ranked, epochs, found = None, None, {}
    if len(held_out) >= MIN_HELD_OUT:
        candidate = fit_until_best(kept, options, device, prefixed(progress, "Without the held-out facts"))
        progress("Ranking the held-out facts", 0, 1)
        ranked, epochs = rank(candidate.embeddings, kept, held_out), candidate.epochs
        found = {
            "curves": candidate.curves,
            "trial": _against_active(runs, candidate.embeddings, kept, held_out),
        }
    embeddings = fit(triples, options, epochs, device, progress)
    vocabulary, mapped = embeddings.vocabulary, embeddings.vocabulary.mapped(triples)
    missing, chances = missing_facts(embeddings, mapped, examples.schema, examples.kinds)
    suspects, doubts = suspect_facts(vocabulary, mapped, examples.kinds, options.seed, device, progress)
    run = Run.new(
        model="embeddings",
        task="embeddings",
        options=options.kept,
        metrics=_metrics(ranked.ranks, ranked.frequency_ranks) if ranked else {},
        details={
            "entities": len(vocabulary.entities),
            "triples": len(triples),
            "held_out": len(held_out) if ranked else 0,
            "epochs": epochs,
            "by_relation": _by_relation(ranked) if ranked else {},
            "device": device.type,
        },
        data_hash=digest(triples),
        change=examples.change,
        note=None
        if ranked
        else f"Evaluation was skipped: fewer than {MIN_HELD_OUT} facts could be held out.",
        **{"curves": {}} | found,
    )

    def write(folder: Path) -> None:
        save_file(embeddings.tensors, folder / WEIGHTS)
        save_file(
            {
                "missing": missing,
                "missing_weights": chances,
                "suspects": suspects,
                "suspects_weights": doubts,
            },
            folder / HUNCHES,
        )
        names = {"entities": vocabulary.entities, "relations": vocabulary.relations}
        (folder / VOCABULARY).write_text(json.dumps(names))
        if ranked:
            save_file(
                {"marks": torch.tensor([*map(mark_of, held_out)]), "ranks": ranked.ranks}, folder / RANKS
            )

    return runs.add(run, write)


def _metrics(ranks: Tensor, frequency_ranks: Tensor) -> dict[str, float]:
    return metrics_of(ranks) | {"frequency_mrr": metrics_of(frequency_ranks)["mrr"]}


def _by_relation(ranked: Ranked) -> dict[str, dict[str, Any]]:
    relations = np.array([relation for _, relation, _ in ranked.held_out])
    masks = {name: relations == name for name in np.unique(relations).tolist()}
    return {
        name: {"facts": int(mask.sum())} | _metrics(ranked.ranks[mask], ranked.frequency_ranks[mask])
        for name, mask in masks.items()
    }


def _against_active(
    runs: Runs, embeddings: Embeddings, kept: list[Triple], held_out: list[Triple]
) -> Trial | None:
    """By the ranks that the active run gave before it was refitted, and among the entities that it knew."""
    active = runs.active_in(SLOT)
    if not active or not (folder := runs.folder_of(active.id)).joinpath(RANKS).exists():
        return None
    stored = load_file(folder / RANKS)
    before = dict(zip(stored["marks"].tolist(), (1 / stored["ranks"]).mean(1).tolist(), strict=True))
    if not (shared := [triple for triple in held_out if mark_of(triple) in before]):
        return None
    among = set(json.loads((folder / VOCABULARY).read_text())["entities"])
    ranks = rank(embeddings, [*kept, *held_out], shared, among).ranks
    return trial(
        active, "MRR", (1 / ranks).mean(1).numpy(), np.array([before[mark_of(one)] for one in shared])
    )
