"""The graph layers of KGAP's table 7.

Nodes come by kind, each [count, width]. A layer gives new states for the kinds in `targets`; the rest
need not be worked out.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.nn import GATConv, GCNConv, SAGEConv

from .graphs import Edges, Links

Nodes = dict[str, Tensor]
# Each runs both ways, and shares its weights between the two.
RELATIONS = ("doc_para", "para_para", "para_ent")


class _Mean(torch.autograd.Function):
    """Its gradient goes along the same edges the other way, which spares torch sorting them again."""

    @staticmethod
    def forward(ctx: Any, states: Tensor, links: Links, back: Links) -> Tensor:
        ctx.back = back
        return _weighted_sum(states.detach(), links, links.receiver_shares)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return _weighted_sum(gradients[0].contiguous(), ctx.back, ctx.back.sender_shares), None, None


def _weighted_sum(states: Tensor, links: Links, weights: Tensor) -> Tensor:
    return functional.embedding_bag(
        links.senders, states, links.starts, mode="sum", per_sample_weights=weights
    )


def mean_of_senders(states: Tensor, edges: Edges, source: str, relation: str, target: str) -> Tensor:
    """A row for each receiver; zeros for one with no edges."""
    return _Mean.apply(states.float(), edges[source, relation, target], edges[target, relation, source])


class RGCN(nn.Module):
    """Equation 3: u = Θs x + Σ_r mean_{j ∈ N_r} Θr x_j;  x' = LeakyReLU(u)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.own = nn.Linear(width, width)
        self.relations = nn.ModuleDict({name: nn.Linear(width, width, bias=False) for name in RELATIONS})

    def forward(self, nodes: Nodes, edges: Edges, targets: Sequence[str]) -> Nodes:
        # The targets go through together, since calling a kernel costs as much as a small one's work.
        states = torch.cat([nodes[kind] for kind in targets])
        heard = torch.cat([self._heard(nodes, edges, kind) for kind in targets])
        updated = self.updated(states, self.own(states) + heard)
        return dict(zip(targets, updated.split([len(nodes[kind]) for kind in targets]), strict=True))

    def _heard(self, nodes: Nodes, edges: Edges, target: str) -> Tensor:
        means = []
        for source, relation, _ in (kind for kind in edges if kind[2] == target):
            transform, states = self.relations[relation], nodes[source]
            # Θr is linear, so it can go before or after the mean: on whichever side has fewer nodes.
            before = len(states) < len(nodes[target])
            mean = mean_of_senders(transform(states) if before else states, edges, source, relation, target)
            means.append(mean if before else transform(mean))
        return sum(means[1:], means[0]) if means else torch.zeros_like(nodes[target])

    def updated(self, state: Tensor, update: Tensor) -> Tensor:
        return functional.leaky_relu(update)


class GatedRGCN(RGCN):
    """Equations 4 and 5: a = σ(W_A [u, x] + b_A);  x' = tanh(u) ⊙ a + x ⊙ (1 − a)."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        self.gate = nn.Linear(2 * width, width)

    def updated(self, state: Tensor, update: Tensor) -> Tensor:
        gate = self.gate(torch.cat([update, state], dim=1)).sigmoid()
        # This is tanh, whose own kernel is several times as slow on an AMD CPU.
        bounded = (2 * update.float()).sigmoid() * 2 - 1
        return state.float().lerp(bounded, gate.float())


class Homogeneous(nn.Module):
    """A PyG layer over all nodes and edges alike, and a LeakyReLU."""

    def __init__(self, convolution: nn.Module) -> None:
        super().__init__()
        self.convolution = convolution

    def forward(self, nodes: Nodes, edges: Edges, targets: Sequence[str]) -> Nodes:
        sizes = [len(states) for states in nodes.values()]
        starts = dict(zip(nodes, accumulate([0, *sizes]), strict=False))
        states = torch.cat([states.float() for states in nodes.values()])
        joined = [
            torch.stack([senders + starts[source], receivers + starts[target]])
            for (source, _, target), (senders, receivers, *_) in edges.items()
        ]
        index = torch.cat(joined, dim=1) if joined else states.new_zeros((2, 0), dtype=torch.long)
        return dict(
            zip(nodes, functional.leaky_relu(self.convolution(states, index)).split(sizes), strict=True)
        )


LAYERS: dict[str, Callable[[int], nn.Module]] = {
    "gated_rgcn": GatedRGCN,
    "rgcn": RGCN,
    "gcn": lambda width: Homogeneous(GCNConv(width, width)),
    "gat": lambda width: Homogeneous(GATConv(width, width)),
    "graphsage": lambda width: Homogeneous(SAGEConv(width, width)),
}
