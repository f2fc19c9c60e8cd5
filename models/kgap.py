"""KGAP (Feng et al. 2021): from a batch of article graphs to a score for each label."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.data import HeteroData
from torch_geometric.nn import global_mean_pool

from .article_graph import RELATIONS
from .gated_rgcn import GatedRGCN

DROPOUT = 0.5


class Standardize(nn.Module):
    """An encoder's vectors share a large common part, which would swamp what sets texts apart."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.mean, self.scale = nn.Buffer(torch.zeros(width)), nn.Buffer(torch.ones(width))

    def fit(self, parts: Sequence[Tensor]) -> None:
        rows = torch.cat(list(parts)).float()
        if len(rows) > 1:
            self.mean.copy_(rows.mean(0))
            spread = rows.std(0)
            self.scale.copy_(spread.clamp(min=float(spread.mean()) / 10 or 1))

    def forward(self, rows: Tensor) -> Tensor:
        return (rows.float() - self.mean) / self.scale


class KGAP(nn.Module):
    def __init__(self, text_width: int, entity_width: int, hidden: int, layers: int, labels: int) -> None:
        super().__init__()
        self.text_scale, self.entity_scale = Standardize(text_width), Standardize(entity_width)
        self.text = nn.Linear(text_width, hidden)
        self.entity = nn.Linear(entity_width, hidden)
        self.layers = nn.ModuleList(GatedRGCN(hidden, RELATIONS) for _ in range(layers))
        self.output = nn.Linear(hidden, labels)

    def forward(self, batch: HeteroData) -> Tensor:
        """Logits, [articles, labels]; the softmax of equation 7 is left to the caller."""
        # Equations 1 and 2.
        nodes = {kind: self.text(self.text_scale(batch[kind].x)) for kind in ("document", "paragraph")}
        nodes["entity"] = self.entity(self.entity_scale(batch["entity"].x))
        nodes = {kind: self._dropped(functional.leaky_relu(states)) for kind, states in nodes.items()}
        edges = batch.edge_index_dict
        for layer in self.layers:
            nodes = layer(nodes, edges, targets=["paragraph"] if layer is self.layers[-1] else list(nodes))
        # Equation 6.
        articles = global_mean_pool(
            nodes["paragraph"].float(), batch["paragraph"].batch, len(batch["document"].x)
        )
        return self.output(self._dropped(articles)).float()

    def _dropped(self, states: Tensor) -> Tensor:
        return functional.dropout(states, DROPOUT, self.training)
