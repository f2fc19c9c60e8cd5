"""Training the creator network, and scoring new articles with it over their subgraphs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Self

import numpy as np
import torch

from ...core.progress import Progress
from ..networks import load_state, seed_epoch, state_of, weighted_loss
from ..options import CreatorOptions
from ..perspective.inputs import Inputs
from ..perspective.member import FittedByEpochs, Lesson, State
from ..perspective.reading import is_kept
from .graph import ATTRIBUTES, NewsGraph, profile_vectors
from .network import Attribute, CreatorNetwork
from .walks import deepwalk

# How often a node of each kind is trained as if it were new: with no DeepWalk vector, and no other articles.
AS_IF_NEW = (0.5, 0.15, 0.1)


@dataclass(frozen=True)
class Frozen:
    """What a run keeps of the network that it was trained on."""

    names: list[str]
    walks: np.ndarray
    topics: list[str]

    @cached_property
    def _walks(self) -> dict[str, np.ndarray]:
        return dict(zip(self.names, self.walks, strict=True))

    def attributes(self, graph: NewsGraph, inputs: Inputs, device: torch.device) -> dict[str, Attribute]:
        vectors, found = inputs.vectors, {}
        has_title = np.array([bool(inputs.readings[row].title.opening) for row in graph.news])
        found["title"] = vectors.headings[graph.news], has_title
        found["content"] = vectors.contents[graph.news], np.ones(len(graph.news), bool)
        for name, by_creator in inputs.once(profile_vectors).items():
            found[name] = _looked_up(graph.creators, by_creator, vectors.table.shape[1])
        one_hot = dict(zip(self.topics, np.eye(len(self.topics)), strict=True))
        found["topic"] = _looked_up(graph.topics, one_hot, len(self.topics))
        names = np.split(np.array(graph.names(inputs), object), np.cumsum(graph.sizes))
        for kind, part in zip(ATTRIBUTES, names, strict=False):
            found[f"{kind}_walks"] = _looked_up(part.tolist(), self._walks, self.walks.shape[1])
        return {
            name: Attribute(*(torch.from_numpy(part).to(device) for part in pair))
            for name, pair in found.items()
        }


@dataclass(frozen=True)
class NetworkMember(FittedByEpochs):
    EPOCHS_PER_CHECK = 10
    UNCHECKED = 10

    network: CreatorNetwork
    frozen: Frozen
    options: CreatorOptions
    # The rows that it was trained among. A saved run gets its background from Neo4j instead.
    background: np.ndarray

    @classmethod
    def epochs(cls, lesson: Lesson, rows: np.ndarray, progress: Progress) -> Iterator[Self]:
        """An epoch is one step on the whole network."""
        options: CreatorOptions = lesson.options
        inputs, device = lesson.inputs, lesson.device
        background = np.arange(len(inputs.readings)) if options.transductive else rows
        graph = NewsGraph.of(inputs, background, background, options.fanout)
        progress("DeepWalk", 0, 1)
        frozen = Frozen(graph.names(inputs), deepwalk(graph.links, sum(graph.sizes), options), graph.topics)
        attributes = frozen.attributes(graph, inputs, device)
        used = {name: attributes[name] for name in options.attributes if attributes[name].present.any()}

        seed_epoch(options.seed, 0)
        network = CreatorNetwork(
            {name: one.values.shape[1] for name, one in used.items()}, len(lesson.labels), options
        )
        for name, scale in network.to(device).scales.items():
            if name != "topic":
                scale.fit(used[name].values[used[name].present])  # pyright: ignore[reportCallIssue]
        attributes = network.standardized(used)
        kept = [row for row in rows if is_kept(options.labelled_share, options.seed, inputs.readings[row].id)]
        rows = np.array(kept or rows[:1])
        nodes, truth = (
            torch.from_numpy(part).to(device) for part in (graph.nodes_of(rows), lesson.truth[rows])
        )
        weights = torch.from_numpy(lesson.weights(rows)).float().to(device)
        chances = torch.tensor(AS_IF_NEW).repeat_interleave(torch.tensor(graph.sizes))
        optimizer = torch.optim.Adam(
            network.parameters(), options.learning_rate, weight_decay=options.weight_decay
        )
        for epoch in count(1):
            seed_epoch(options.seed, epoch)
            is_known = torch.rand(len(chances)) >= chances
            masked = dict(attributes)
            for kind, mask in zip(ATTRIBUTES, is_known.to(device).split(graph.sizes), strict=True):
                if (name := f"{kind}_walks") in masked:
                    masked[name] = Attribute(masked[name].values, masked[name].present & mask)
            edges = _edges(graph, graph.is_heard & is_known.numpy()[graph.links[1]]).to(device)
            optimizer.zero_grad()
            logits = network.train()(masked, graph.sizes, edges)
            weighted_loss(logits[nodes], truth, weights / weights.sum()).backward()
            optimizer.step()
            progress("epochs", epoch, options.epochs)
            yield cls(network, frozen, options, background)

    @torch.no_grad()
    def scores(self, inputs: Inputs, rows: np.ndarray) -> np.ndarray:
        background = self.background if inputs.background is None else inputs.background
        if not self.options.hops:
            background = np.intersect1d(background, rows)
        graph, device = (
            NewsGraph.of(inputs, background, rows, self.options.fanout),
            next(self.network.parameters()).device,
        )
        attributes = self.network.standardized(self.frozen.attributes(graph, inputs, device))
        logits = self.network.eval()(attributes, graph.sizes, _edges(graph, graph.is_heard).to(device))
        return logits.cpu().numpy()[graph.nodes_of(rows), None]

    def state(self) -> State:
        frozen = {"names": self.frozen.names, "walks": self.frozen.walks, "topics": self.frozen.topics}
        return (
            state_of(self.network) | frozen | {"widths": self.network.widths, "labels": self.network.labels}
        )

    @classmethod
    def restore(cls, state: State, options: CreatorOptions, device: torch.device) -> Self:
        network = CreatorNetwork(state["widths"], state["labels"], options)
        load_state(network, state)
        return cls(
            network.to(device),
            Frozen(state["names"], state["walks"], state["topics"]),
            options,
            np.zeros(0, int),
        )


def _edges(graph: NewsGraph, is_heard: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(np.concatenate([graph.links[::-1], graph.links[:, is_heard]], axis=1))


def _looked_up(
    names: Sequence[str], vectors: Mapping[str, np.ndarray], width: int
) -> tuple[np.ndarray, np.ndarray]:
    present, values = (
        np.array([name in vectors for name in names], bool),
        np.zeros((len(names), width), np.float16),
    )
    if present.any():
        values[present] = [vectors[name] for name in names if name in vectors]
    return values, present
