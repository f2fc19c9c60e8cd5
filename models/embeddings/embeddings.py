"""One of PyKEEN's models over a list of triples, and a training loop for it."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import torch
from pykeen.triples import KGInfo
from torch import Tensor, nn
from torch.nn import functional

from ...kg.subgraphs import Triple
from ..device import has_fast_bfloat16, with_smaller_batches
from ..networks import seed_epoch
from ..options import EmbeddingOptions
from .methods import METHODS, real

LEAST_BATCH, MOST_BATCH, BATCHES_PER_EPOCH = 256, 1024, 24
# Drawn for each batch, to join the batch's own entities as wrong answers.
STRANGERS = 64


@dataclass(frozen=True)
class Vocabulary:
    entities: list[str]
    relations: list[str]

    @classmethod
    def of(cls, triples: Sequence[Triple]) -> Vocabulary:
        entities = {entity for head, _, tail in triples for entity in (head, tail)}
        return cls(sorted(entities), sorted({relation for _, relation, _ in triples}))

    @cached_property
    def _numbers(self) -> list[dict[str, int]]:
        return [
            {name: number for number, name in enumerate(names)} for names in (self.entities, self.relations)
        ]

    def mapped(self, triples: Sequence[Triple]) -> Tensor:
        # Mapped here because PyKEEN's own mapping drops relations whose names end in `_inverse`.
        entity, relation = self._numbers
        rows = [(entity[head], relation[name], entity[tail]) for head, name, tail in triples]
        return torch.tensor(rows, dtype=torch.long).reshape(-1, 3)

    def named(self, triples: Tensor) -> list[Triple]:
        return [
            (self.entities[head], self.relations[name], self.entities[tail])
            for head, name, tail in triples.tolist()
        ]


class Embeddings:
    def __init__(self, vocabulary: Vocabulary, options: EmbeddingOptions, device: torch.device) -> None:
        logging.getLogger("pykeen").setLevel(logging.ERROR)
        self.vocabulary, self.options, self.device = vocabulary, options, device
        self.method = METHODS[options.method]
        self.model = self.method.model(
            triples_factory=KGInfo(len(vocabulary.entities), len(vocabulary.relations), False),
            embedding_dim=options.dimensions,  # pyright: ignore[reportCallIssue]
            random_seed=options.seed,
            **self.method.arguments,
        ).to(device)

    def epochs(self, triples: Tensor) -> Iterator[float]:
        """Each epoch's loss, for as long as the caller asks: a softmax over sampled heads, and over tails.

        PyKEEN's own loop spends most of its time on gathering negatives and collecting garbage.
        """
        size = min(MOST_BATCH, max(LEAST_BATCH, len(triples) // BATCHES_PER_EPOCH))
        entities, triples = len(self.vocabulary.entities), triples.to(self.device)
        rate = self.options.learning_rate or self.method.learning_rate
        optimizer = torch.optim.Adam(self.model.parameters(), rate, fused=True)
        _gather_gradients(self.model.entity_representations[0], optimizer)
        # Common entities are among the candidates more often, which would count against them.
        shares = [torch.bincount(triples[:, side], minlength=entities) / len(triples) for side in (0, 2)]
        corrections = [torch.log(-torch.expm1(-size * share - STRANGERS / entities)) for share in shares]
        # Only a large product repays converting its numbers, and a CPU's compiling a kernel for its shape.
        is_large = size == MOST_BATCH and not self.method.by_relation
        in_bfloat16 = is_large and self.device.type == "cpu" and has_fast_bfloat16(self.device)

        def loss_of(batch: Tensor) -> Tensor:
            losses = []
            for for_head, correction in zip((True, False), corrections, strict=True):
                drawn = torch.cat(
                    [batch[:, 0 if for_head else 2], torch.randint(entities, (STRANGERS,)).to(batch)]
                )
                candidates, places = drawn.unique(return_inverse=True)
                with torch.autocast("cpu", torch.bfloat16, enabled=in_bfloat16):
                    logits = self.logits(batch, for_head, candidates) - correction[candidates]
                losses.append(functional.cross_entropy(logits, places[: len(batch)], reduction="sum"))
            return (losses[0] + losses[1]) / 2

        for epoch in count(1):
            seed_epoch(self.options.seed, epoch)
            total = torch.zeros((), device=self.device)
            for batch in triples[torch.randperm(len(triples))].split(size):
                total += with_smaller_batches(optimizer, loss_of, batch)
                self.model.post_parameter_update()
            yield float(total) / len(triples)

    def logits(self, triples: Tensor, for_head: bool, candidates: Tensor | None = None) -> Tensor:
        """[triples, candidates], for the head or else the tail. Without candidates, for every entity."""
        entities, triples = self.model.entity_representations[0], triples.to(self.device)
        known, others = entities(triples[:, 2 if for_head else 0]), entities(candidates)

        def scores(known: Tensor, relations: Tensor) -> Tensor:
            parts = [part(relations) for part in self.model.relation_representations]
            return self.method.sharpness * self.method.scorer(known, parts, others, for_head)

        if not self.method.by_relation:
            return scores(known, triples[:, 1])
        relations, sizes = triples[:, 1].unique(return_counts=True)
        order = triples[:, 1].argsort(stable=True)
        groups = zip(known[order].split(sizes.tolist()), relations[:, None], strict=True)
        return torch.cat([scores(*group) for group in groups])[order.argsort()]

    @property
    def entity_vectors(self) -> Tensor:
        return real(self.model.entity_representations[0]()).detach().cpu().contiguous()

    @property
    def tensors(self) -> dict[str, Tensor]:
        parts = zip(("relations", "projections"), self.model.relation_representations, strict=False)
        return {"entities": self.entity_vectors} | {
            name: real(part()).detach().cpu().contiguous() for name, part in parts
        }


def _gather_gradients(table: nn.Module, optimizer: torch.optim.Optimizer) -> None:
    """Into one buffer. Otherwise each look-up of a few rows makes a gradient as large as the whole table."""
    (lookup,) = (module for module in table.modules() if isinstance(module, nn.Embedding))
    lookup.sparse, buffer = True, torch.zeros_like(lookup.weight)

    def make_dense(*_: object) -> None:
        assert lookup.weight.grad is not None
        lookup.weight.grad = buffer.zero_().add_(lookup.weight.grad)

    optimizer.register_step_pre_hook(make_dense)
