"""Training KGAP, and scoring articles with it. It takes tensors and needs no database."""

import math
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from typing import Self

import numpy as np
import torch
from torch.optim.swa_utils import get_ema_multi_avg_fn

from ...core.progress import Progress
from ..device import mixed_precision, mixed_precision_pays, with_smaller_batches
from ..networks import load_state, seed_epoch, state_of, weighted_loss
from ..options import PerspectiveOptions
from ..perspective.inputs import Inputs
from ..perspective.member import FittedByEpochs, Lesson, State
from .graphs import ArticleGraphs
from .network import KGAP

GRAPHS_SCORED_AT_ONCE = 256
AVERAGED_EPOCHS = 2
# In bfloat16, a CPU compiles a kernel for each new shape, which takes longer than running it.
NODES_IN_MULTIPLES_OF = 32
# Enough to measure each feature's mean and spread.
ARTICLES_FOR_SCALING = 2000


@dataclass(frozen=True)
class KGAPMember(FittedByEpochs):
    network: KGAP
    traits: list[str]

    @classmethod
    def epochs(cls, lesson: Lesson, rows: np.ndarray, progress: Progress) -> Iterator[Self]:
        """It gives a moving average of the weights, which scores better than their swings from batch to
        batch.
        """
        options: PerspectiveOptions = lesson.options
        graphs, device = lesson.inputs.once(ArticleGraphs.of), lesson.device
        traits = [graphs.trait_keys[place] for place in np.unique(graphs.traits.take(rows)[0][1])]
        places, weights = _places(graphs, traits), lesson.weights(rows)
        truth = torch.from_numpy(lesson.truth[rows]).to(device)
        weights = torch.from_numpy(weights / weights.mean()).float().to(device)

        seed_epoch(options.seed, 0)
        widths = graphs.texts.shape[1], graphs.entity_vectors.shape[1]
        network = KGAP(*widths, len(traits), len(lesson.labels), options)
        sample = graphs.batch(rows[torch.randperm(len(rows))[:ARTICLES_FOR_SCALING].numpy()], places)
        network.text_scale.fit(sample.texts[sample.documents :])
        network.entity_scale.fit(sample.entities)
        average = deepcopy(network.to(device))
        live, averaged = (
            list(network.parameters()),
            [parameter.detach() for parameter in average.parameters()],
        )
        optimizer = torch.optim.Adam(
            live, options.learning_rate, weight_decay=options.weight_decay, fused=True
        )
        batch_size = options.batch_size or min(128, max(16, len(rows) // 128))
        steps = math.ceil(len(rows) / batch_size)
        multiple = NODES_IN_MULTIPLES_OF if mixed_precision_pays(device, options.hidden) else 1

        def loss_of(batch: torch.Tensor) -> torch.Tensor:
            with mixed_precision(device, options.hidden):
                logits = network(graphs.batch(rows[batch.numpy()], places, device, multiple))
            return weighted_loss(logits, truth[batch], weights[batch])

        for epoch in count(1):
            seed_epoch(options.seed, epoch)
            for done, batch in enumerate(torch.randperm(len(rows)).split(batch_size), start=1):
                with_smaller_batches(optimizer, loss_of, batch)
                share = 1 / min((epoch - 1) * steps + done, AVERAGED_EPOCHS * steps)
                get_ema_multi_avg_fn(1 - share)(averaged, tuple(live), None)
                progress(f"epoch {epoch}", done, steps)
            yield cls(average, traits)

    @torch.no_grad()
    def scores(self, inputs: Inputs, rows: np.ndarray) -> np.ndarray:
        graphs, device = inputs.once(ArticleGraphs.of), self.network.output.weight.device
        places = _places(graphs, self.traits)
        batches = np.array_split(rows, math.ceil(len(rows) / GRAPHS_SCORED_AT_ONCE))
        logits = [self.network.eval()(graphs.batch(batch, places, device)).cpu() for batch in batches]
        return torch.cat(logits)[:, None].numpy()

    def state(self) -> State:
        return state_of(self.network) | {"sizes": self.network.sizes, "traits": self.traits}

    @classmethod
    def restore(cls, state: State, options: PerspectiveOptions, device: torch.device) -> Self:
        network = KGAP(*state["sizes"], options=options)
        load_state(network, state)
        return cls(network.to(device), state["traits"])


def _places(graphs: ArticleGraphs, traits: list[str]) -> np.ndarray:
    known = {key: place for place, key in enumerate(traits)}
    return np.array([known.get(key, -1) for key in graphs.trait_keys], np.int64)
