"""TransE and RotatE over the graph's triples, with PyKEEN."""

import gc
import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from pykeen.evaluation import RankBasedEvaluator
from pykeen.losses import NSSALoss
from pykeen.models import ERModel, RotatE, TransE
from pykeen.training import SLCWATrainingLoop, TrainingCallback
from pykeen.triples import CoreTriplesFactory
from safetensors.torch import save_file

from ..core.progress import Progress, silent
from ..core.records import digest
from ..kg.subgraphs import Triple
from .options import EmbeddingOptions
from .rotation import RealRotatE
from .runs import VOCABULARY, WEIGHTS

HELD_OUT_ONE_IN = 10
# Fewer than this say nothing about a ranking.
MIN_HELD_OUT = 20
# Ranking a fact scores it against every entity, so a large graph is judged on a sample.
MAX_HELD_OUT = 5000
METRICS = {"mrr": "inverse_harmonic_mean_rank", **{f"hits_at_{k}": f"hits_at_{k}" for k in (1, 3, 10)}}


@dataclass(frozen=True)
class Recipe:
    model: type[ERModel]
    margin: float
    learning_rate: float
    negatives: int = 4
    batch_size: int = 512


# Chosen on a tenth of the starter graph's training facts, never on its held-out ones.
RECIPES = {
    "transe": Recipe(TransE, margin=6, learning_rate=0.003),
    "rotate": Recipe(RotatE, margin=3, learning_rate=0.005),
}


class Embeddings:
    def __init__(self, triples: Sequence[Triple], options: EmbeddingOptions, device: torch.device) -> None:
        self.entities = sorted({entity for head, _, tail in triples for entity in (head, tail)})
        self.relations = sorted({relation for _, relation, _ in triples})
        self._options, self._recipe = options, RECIPES[options.method]
        self._triples = self._mapped(triples)
        self._factory = CoreTriplesFactory(self._triples, len(self.entities), len(self.relations))
        self._model = self._recipe.model(
            triples_factory=self._factory,
            embedding_dim=options.dimensions,  # pyright: ignore[reportCallIssue]
            loss=NSSALoss(margin=self._recipe.margin),
            random_seed=options.seed,
        ).to(device)
        if options.method == "rotate":
            self._model.interaction = RealRotatE()

    def fit(self, progress: Progress = silent) -> "Embeddings":
        loop = SLCWATrainingLoop(
            model=self._model,
            triples_factory=self._factory,
            optimizer=torch.optim.Adam(self._model.parameters(), lr=self._recipe.learning_rate, fused=True),
            negative_sampler_kwargs={"num_negs_per_pos": self._recipe.negatives},
            automatic_memory_optimization=False,
        )
        with _without_overhead():
            loop.train(
                self._factory,
                num_epochs=self._options.epochs,
                batch_size=self._recipe.batch_size,
                use_tqdm=False,
                pin_memory=False,
                callbacks=_Reporter(progress, self._options.epochs),
            )
        return self

    def rank(self, held_out: Sequence[Triple]) -> dict[str, float]:
        """Filtered: other true answers do not count against a fact. Heads and tails are both ranked."""
        numbers_per_fact = len(self.entities) * self._options.dimensions
        with _without_overhead():
            results = RankBasedEvaluator(filtered=True).evaluate(
                self._model,
                self._mapped(held_out),
                additional_filter_triples=[self._triples],
                batch_size=max(1, 2_000_000 // numbers_per_fact),
                use_tqdm=False,
            )
        return {name: round(results.get_metric(f"both.realistic.{key}"), 4) for name, key in METRICS.items()}

    @property
    def entity_vectors(self) -> torch.Tensor:
        return _real(self._model.entity_representations[0]())

    def write(self, folder: Path) -> None:
        relations = _real(self._model.relation_representations[0]())
        save_file({"entities": self.entity_vectors, "relations": relations}, folder / WEIGHTS)
        (folder / VOCABULARY).write_text(json.dumps({"entities": self.entities, "relations": self.relations}))

    def _mapped(self, triples: Sequence[Triple]) -> torch.Tensor:
        # Mapped here because PyKEEN's own mapping drops relations whose names end in `_inverse`.
        entity = {name: index for index, name in enumerate(self.entities)}
        relation = {name: index for index, name in enumerate(self.relations)}
        return torch.tensor([(entity[head], relation[name], entity[tail]) for head, name, tail in triples])


def hold_out(triples: Sequence[Triple], salt: str = "") -> tuple[list[Triple], list[Triple]]:
    """About a tenth, by hash, so that a fact stays on its side as the graph grows.

    A fact is held out only if training still sees its entities and its relation.
    """
    hashes = {triple: int(digest(salt, *triple), 16) for triple in triples}
    drawn = {triple for triple, value in hashes.items() if value % HELD_OUT_ONE_IN == 0}
    kept = [triple for triple in triples if triple not in drawn]
    entities = {entity for head, _, tail in kept for entity in (head, tail)}
    relations = {relation for _, relation, _ in kept}
    rankable = (triple for triple in drawn if {triple[0], triple[2]} <= entities and triple[1] in relations)
    held_out = sorted(rankable, key=hashes.__getitem__)[:MAX_HELD_OUT]
    return sorted(set(triples) - set(held_out)), held_out


def _real(vectors: torch.Tensor) -> torch.Tensor:
    """RotatE's complex numbers become pairs of real ones."""
    return (
        (torch.view_as_real(vectors).flatten(1) if vectors.is_complex() else vectors)
        .detach()
        .cpu()
        .contiguous()
    )


class _Reporter(TrainingCallback):
    def __init__(self, progress: Progress, epochs: int) -> None:
        super().__init__()
        self._progress, self._epochs = progress, epochs

    def post_epoch(self, epoch: int, epoch_loss: float, **kwargs: Any) -> None:
        self._progress("Training embeddings", epoch, self._epochs)


@contextmanager
def _without_overhead() -> Iterator[None]:
    """PyKEEN collects garbage every epoch, which costs more than the epoch unless the heap is frozen."""
    for library in ("pykeen", "torch_max_mem"):
        logging.getLogger(library).setLevel(logging.ERROR)
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
