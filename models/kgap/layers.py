"""The graph layers of KGAP's table 7.

Nodes come by kind, each [count, width]; edges by (source kind, relation, target kind), each [2, count].
A layer gives new states for the kinds in `targets`; the rest need not be worked out.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.nn import GATConv, GCNConv, SAGEConv
from torch_geometric.utils import scatter

Nodes = dict[str, Tensor]
Edges = dict[tuple[str, str, str], Tensor]
# Each runs both ways, and shares its weights between the two.
RELATIONS = ("doc_para", "para_para", "para_ent")


class RGCN(nn.Module):
    """Equation 3: u = Θs x + Σ_r mean_{j ∈ N_r} Θr x_j;  x' = LeakyReLU(u)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.own = nn.Linear(width, width)
        self.relations = nn.ModuleDict({name: nn.Linear(width, width, bias=False) for name in RELATIONS})

    def forward(self, nodes: Nodes, edges: Edges, targets: Sequence[str]) -> Nodes:
        updates = {kind: self.own(nodes[kind]) for kind in targets}
        for (source, relation, target), (senders, receivers) in edges.items():
            if target not in updates:
                continue
            transform, states, count = self.relations[relation], nodes[source], len(nodes[target])
            # Θr is linear, so it can go before or after the mean: on whichever side has fewer nodes.
            before = len(states) < count
            sent = (transform(states) if before else states).index_select(0, senders)
            mean = scatter(sent.float(), receivers, dim_size=count, reduce="mean")
            updates[target] = updates[target] + (mean if before else transform(mean))
        return {kind: self.updated(nodes[kind], update) for kind, update in updates.items()}

    def updated(self, state: Tensor, update: Tensor) -> Tensor:
        return functional.leaky_relu(update)


class GatedRGCN(RGCN):
    """Equations 4 and 5: a = σ(W_A [u, x] + b_A);  x' = tanh(u) ⊙ a + x ⊙ (1 − a)."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        self.gate = nn.Linear(2 * width, width)

    def updated(self, state: Tensor, update: Tensor) -> Tensor:
        gate = self.gate(torch.cat([update, state], dim=1)).sigmoid()
        return update.tanh() * gate + state * (1 - gate)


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
            for (source, _, target), (senders, receivers) in edges.items()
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
