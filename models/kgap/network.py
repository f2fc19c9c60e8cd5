"""KGAP (Feng et al. 2021): from a batch of article graphs to a score for each label."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..networks import Standardize
from ..options import PerspectiveOptions
from .graphs import GraphBatch
from .layers import LAYERS, mean_of_senders


class KGAP(nn.Module):
    def __init__(
        self, text_width: int, entity_width: int, traits: int, labels: int, options: PerspectiveOptions
    ) -> None:
        super().__init__()
        self.sizes = [text_width, entity_width, traits, labels]
        self.dropout, self.without_edges = options.dropout, options.without_edges
        self.text_scale, self.entity_scale = Standardize(text_width), Standardize(entity_width)
        self.text = nn.Linear(text_width, options.hidden)
        self.entity = nn.Linear(entity_width, options.hidden)
        # Beyond the paper: an entity's party, offices and scores join its frozen vector.
        self.traits = nn.Embedding(traits, options.hidden)
        nn.init.normal_(self.traits.weight, std=0.1)
        self.layers = nn.ModuleList(LAYERS[options.layer](options.hidden) for _ in range(options.layers))
        self.output = nn.Linear(options.hidden, labels)

    def forward(self, batch: GraphBatch) -> Tensor:
        """Logits, [articles, labels]; the softmax of equation 7 is left to the caller."""
        # Equations 1 and 2.
        texts = self.text(self.text_scale(batch.texts)).float()
        entities = self.entity(self.entity_scale(batch.entities)).float()
        entities = entities.index_add(0, batch.holders, self.traits(batch.traits))
        states = self._dropped(functional.leaky_relu(torch.cat([texts, entities])))
        sizes = [batch.documents, len(texts) - batch.documents, len(entities)]
        nodes = dict(zip(("document", "paragraph", "entity"), states.split(sizes), strict=True))
        edges = {kind: links for kind, links in batch.edges.items() if kind[1] not in self.without_edges}
        for layer in self.layers:
            nodes = layer(nodes, edges, targets=["paragraph"] if layer is self.layers[-1] else list(nodes))
        # Equation 6.
        articles = mean_of_senders(nodes["paragraph"], batch.edges, "paragraph", "doc_para", "document")
        return self.output(self._dropped(articles)).float()

    def _dropped(self, states: Tensor) -> Tensor:
        """Dropout. On a CPU, torch's own takes three times as long to draw its mask."""
        if not self.training:
            return states
        return states * torch.rand_like(states).ge_(self.dropout).div_(1 - self.dropout)
