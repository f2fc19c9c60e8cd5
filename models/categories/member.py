"""Fine-tuning BERTGraph, and scoring articles with it. It needs no database."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from threading import Lock
from typing import Any, Self, cast

import numpy as np
import torch

from ...core.progress import Progress, silent
from ...kg.subgraphs import Subgraph
from ..device import halving, mixed_precision, with_smaller_batches
from ..networks import seed_epoch, weighted_loss
from ..options import CategoryOptions
from ..perspective.inputs import Inputs
from ..perspective.member import FittedByEpochs, Lesson, State
from ..perspective.reading import DEFAULT_WORDS
from ..text.encoder import BATCH_TOKENS, check_unchanged, even_batches, fingerprint_of, load_pretrained
from .adapter import Batch, TextGraph
from .network import BERTGraph

# Articles are sorted by length among this many batches, which saves padding and still mixes them.
BATCHES_SORTED_TOGETHER = 20


@dataclass(frozen=True)
class BERTGraphMember(FittedByEpochs):
    PATIENCE = 2
    UNCHECKED = 5

    network: BERTGraph
    tokenizer: Any
    options: CategoryOptions
    # Of the encoder as it came, whose unchanged weights a run does not keep.
    fingerprint: str
    _tokenizing: Lock = field(default_factory=Lock)

    @classmethod
    def untrained(
        cls, labels: int, options: CategoryOptions, device: torch.device, progress: Progress = silent
    ) -> Self:
        tokenizer, encoder = load_pretrained(options.encoder, torch.float32, progress)
        fingerprint = fingerprint_of(encoder)
        seed_epoch(options.seed, 0)
        return cls(BERTGraph(encoder, labels, options).to(device), tokenizer, options, fingerprint)

    @classmethod
    def epochs(cls, lesson: Lesson, rows: np.ndarray, progress: Progress) -> Iterator[Self]:
        options: CategoryOptions = lesson.options
        member, device = cls.untrained(len(lesson.labels), options, lesson.device, progress), lesson.device
        graphs, network, weights = member._graphs(lesson.inputs, rows), member.network, lesson.weights(rows)
        lengths = torch.tensor([sum(map(len, graph.windows)) for graph in graphs])
        truth = torch.from_numpy(lesson.truth[rows]).to(device)
        weights = torch.from_numpy(weights / weights.mean()).float().to(device)
        own = [*network.layers.parameters(), *network.output.parameters()]
        groups = [
            {"params": own},
            {"params": network.encoder.parameters(), "lr": options.encoder_learning_rate},
        ]
        optimizer = torch.optim.AdamW(
            groups, options.learning_rate, weight_decay=options.weight_decay, fused=True
        )

        def loss_of(batch: torch.Tensor) -> torch.Tensor:
            with mixed_precision(device):
                logits = member._logits([graphs[row] for row in batch.tolist()])
            return weighted_loss(logits, truth[batch], weights[batch])

        for epoch in count(1):
            seed_epoch(options.seed, epoch)
            network.train()
            pools = torch.randperm(len(rows)).split(options.batch_size * BATCHES_SORTED_TOGETHER)
            batches = [
                part for pool in pools for part in pool[lengths[pool].argsort()].split(options.batch_size)
            ]
            for done, number in enumerate(torch.randperm(len(batches)).tolist(), start=1):
                with_smaller_batches(optimizer, loss_of, batches[number])
                progress(f"epoch {epoch}", done, len(batches))
            yield member

    @torch.no_grad()
    def scores(self, inputs: Inputs, rows: np.ndarray) -> np.ndarray:
        graphs, scores = self._graphs(inputs, rows), np.zeros((len(rows), 1, self._labels), np.float32)
        self.network.eval()

        def score_all(budget: int) -> np.ndarray:
            for batch in even_batches([sum(map(len, graph.windows)) for graph in graphs], budget):
                scores[batch, 0] = self._logits([graphs[row] for row in batch]).cpu().numpy()
            return scores

        return halving(score_all, BATCH_TOKENS[self._device.type])

    def state(self) -> State:
        trained = {
            name: weights for name, weights in self.network.named_parameters() if weights.requires_grad
        }
        arrays = {f"network.{name}": weights.detach().cpu().numpy() for name, weights in trained.items()}
        return arrays | {"labels": self._labels, "fingerprint": self.fingerprint}

    @classmethod
    def restore(cls, state: State, options: CategoryOptions, device: torch.device) -> Self:
        member = cls.untrained(state["labels"], options, device)
        check_unchanged(options.encoder, member.fingerprint, state["fingerprint"])
        for name, weights in member.network.named_parameters():
            if weights.requires_grad:
                weights.detach().copy_(torch.from_numpy(state[f"network.{name}"]))
        return member

    @property
    def _labels(self) -> int:
        return self.network.output.out_features

    @property
    def _device(self) -> torch.device:
        return self.network.output.weight.device

    def _logits(self, graphs: list[TextGraph]) -> torch.Tensor:
        return self.network(Batch.of(graphs, self.tokenizer.pad_token_id or 0, self._device))

    def _graphs(self, inputs: Inputs, rows: np.ndarray) -> list[TextGraph]:
        made, words = inputs.once(_text_graphs), self.options.max_words or DEFAULT_WORDS
        with self._tokenizing:
            for row in set(rows.tolist()) - made.keys():
                made[row] = TextGraph.of(cast(Subgraph, inputs.readings[row].subgraph), self.tokenizer, words)
        return [made[row] for row in rows]


def _text_graphs(inputs: Inputs) -> dict[int, TextGraph]:
    return {}
