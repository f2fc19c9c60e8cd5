"""KGAP (Feng et al. 2021): from a batch of article graphs to a score for each label."""

from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.data import HeteroData
from torch_geometric.nn import global_mean_pool

from ..networks import Standardize
from ..options import PerspectiveOptions
from .layers import LAYERS


class KGAP(nn.Module):
    def __init__(
        self, text_width: int, entity_width: int, traits: int, labels: int, options: PerspectiveOptions
    ) -> None:
        super().__init__()
        self.sizes = [text_width, entity_width, traits, labels]
        self.dropout, self.without_edges = nn.Dropout(options.dropout), options.without_edges
        self.text_scale, self.entity_scale = Standardize(text_width), Standardize(entity_width)
        self.text = nn.Linear(text_width, options.hidden)
        self.entity = nn.Linear(entity_width, options.hidden)
        # Beyond the paper: an entity's party, offices and scores join its frozen vector.
        self.traits = nn.Embedding(traits, options.hidden)
        nn.init.normal_(self.traits.weight, std=0.1)
        self.layers = nn.ModuleList(LAYERS[options.layer](options.hidden) for _ in range(options.layers))
        self.output = nn.Linear(options.hidden, labels)

    def forward(self, batch: HeteroData) -> Tensor:
        """Logits, [articles, labels]; the softmax of equation 7 is left to the caller."""
        # Equations 1 and 2.
        nodes = {kind: self.text(self.text_scale(batch[kind].x)) for kind in ("document", "paragraph")}
        entities = self.entity(self.entity_scale(batch["entity"].x)).float()
        nodes["entity"] = entities.index_add(0, batch["entity"].holders, self.traits(batch["entity"].traits))
        nodes = {kind: self.dropout(functional.leaky_relu(states)) for kind, states in nodes.items()}
        edges = {
            kind: index for kind, index in batch.edge_index_dict.items() if kind[1] not in self.without_edges
        }
        for layer in self.layers:
            nodes = layer(nodes, edges, targets=["paragraph"] if layer is self.layers[-1] else list(nodes))
        # Equation 6.
        articles = global_mean_pool(
            nodes["paragraph"].float(), batch["paragraph"].batch, len(batch["document"].x)
        )
        return self.output(self.dropout(articles)).float()
