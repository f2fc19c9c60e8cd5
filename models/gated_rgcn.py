"""The gated relational graph convolution of KGAP (Feng et al. 2021, equations 3 to 5)."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn
from torch_geometric.utils import scatter


class GatedRGCN(nn.Module):
    """u = Θs x + Σ_r mean_{j ∈ N_r} Θr x_j;  a = σ(W_A [u, x] + b_A);  x' = tanh(u) ⊙ a + x ⊙ (1 − a).

    Nodes come by kind, each [count, width]; edges by (source kind, relation, target kind), each [2, count].
    """

    def __init__(self, width: int, relations: Sequence[str]) -> None:
        super().__init__()
        self.own = nn.Linear(width, width)
        self.relations = nn.ModuleDict({name: nn.Linear(width, width, bias=False) for name in relations})
        self.gate = nn.Linear(2 * width, width)

    def forward(
        self, nodes: dict[str, Tensor], edges: dict[tuple[str, str, str], Tensor], targets: Iterable[str]
    ) -> dict[str, Tensor]:
        """New states for the kinds in `targets`; the rest need not be worked out."""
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
        gates = {
            kind: self.gate(torch.cat([update, nodes[kind]], dim=1)).sigmoid()
            for kind, update in updates.items()
        }
        return {
            kind: update.tanh() * gates[kind] + nodes[kind] * (1 - gates[kind])
            for kind, update in updates.items()
        }
