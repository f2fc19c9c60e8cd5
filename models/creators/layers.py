"""The layers of "News Stance Discrimination Based on a Heterogeneous Network of Social Background
Information Fusion".
"""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.utils import scatter, softmax

KINDS = ("news", "creator", "topic")


class Fusion(nn.Module):
    """Equation 1: the mean over a node's attributes of a Bi-LSTM's outputs; or their mean, maximum or sum.

    [nodes, attributes, width], with a mask of [nodes, attributes], to [nodes, width].
    """

    def __init__(self, width: int, method: str) -> None:
        super().__init__()
        self.method = method
        self.lstm = (
            nn.LSTM(width, width // 2, batch_first=True, bidirectional=True) if method == "lstm" else None
        )

    def forward(self, attributes: Tensor, present: Tensor) -> Tensor:
        present = present[..., None]
        attributes = attributes * present
        if self.method == "max":
            return attributes.masked_fill(~present, -torch.inf).amax(1).masked_fill(~present.any(1), 0)
        if self.lstm and len(attributes):
            attributes = self.lstm(attributes)[0] * present
        return attributes.sum(1) / (1 if self.method == "sum" else present.sum(1).clamp(min=1))


class DualAttention(nn.Module):
    """Equations 2 to 4, without the last activation. Every node is its own neighbour.

    α_τ = softmax_τ σ(μ_τ · [h_v, h_τ]), where h_τ is the mean of v's neighbours of kind τ;
    β_vv' = softmax_v' σ(ν · α_τ [h_v, h_v']);  h'_v = Σ_v' β_vv' h_v' W_τ.
    """

    def __init__(self, width: int, out: int) -> None:
        super().__init__()
        self.transforms = nn.ModuleList(nn.Linear(width, out) for _ in KINDS)
        # The halves of each μ_τ and of ν: for the node itself, and for its neighbours.
        self.by_kind = nn.Parameter(torch.randn(2, len(KINDS), width) / width**0.5)
        self.by_node = nn.Parameter(torch.randn(2, width) / width**0.5)

    def forward(self, states: Tensor, sizes: list[int], edges: Tensor) -> Tensor:
        """`states` has the nodes of each kind in turn, and `sizes` how many. `edges` is [2, count]."""
        count, device = len(states), states.device
        senders, receivers = torch.cat([edges, torch.arange(count, device=device).expand(2, -1)], dim=1)
        kinds = torch.repeat_interleave(torch.tensor(sizes, device=device))
        groups = receivers * len(KINDS) + kinds[senders]

        own, others = states @ self.by_kind[0].T, (states @ self.by_kind[1].T).gather(1, kinds[:, None])[:, 0]
        means = scatter(others[senders], groups, dim_size=own.numel(), reduce="mean").view_as(own)
        is_absent = torch.bincount(groups, minlength=own.numel()).view_as(own) == 0
        alpha = functional.leaky_relu(own + means).masked_fill(is_absent, -torch.inf).softmax(1)

        own, others = self.by_node @ states.T
        beta = softmax(
            functional.leaky_relu(alpha.flatten()[groups] * (own[receivers] + others[senders])),
            receivers,
            num_nodes=count,
        )
        sent = torch.cat(
            [transform(part) for transform, part in zip(self.transforms, states.split(sizes), strict=True)]
        )
        return scatter(beta[:, None] * sent.index_select(0, senders), receivers, dim_size=count)
