"""BERTGraph (section 3.1 of the NewsIE paper), and the baselines of its table 3."""

from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.nn import GCNConv, GraphConv
from torch_geometric.utils import scatter

from ..options import CategoryOptions
from .adapter import Batch


class BERTGraph(nn.Module):
    """The encoder is unchanged. A node is the mean of its tokens; an article, the mean of its nodes.

    `bert` has no graph. `gcn` and `graphconv` see no context: their tokens are the encoder's word vectors.
    """

    def __init__(self, encoder: Any, labels: int, options: CategoryOptions) -> None:
        super().__init__()
        self.encoder, self.pooling, width = encoder, options.pooling, encoder.config.hidden_size
        self.has_context = options.architecture in ("bertgraph", "bert")
        self.has_text = options.architecture == "bert" or (self.has_context and options.with_text)
        width = width if self.has_context else encoder.get_input_embeddings().embedding_dim
        sizes = [] if options.architecture == "bert" else [width, *[options.hidden] * options.layers]
        convolution = GraphConv if options.architecture == "graphconv" else GCNConv
        self.layers = nn.ModuleList(convolution(*pair) for pair in pairwise(sizes))
        self.dropout = nn.Dropout(options.dropout)
        self.output = nn.Linear(width * self.has_text + options.hidden * bool(sizes), labels)
        encoder.requires_grad_(self.has_context and options.fine_tune == "full")
        if self.has_context and options.fine_tune == "last":
            stacks = (module for module in encoder.modules() if isinstance(module, nn.ModuleList))
            next(stacks)[-1].requires_grad_()

    def forward(self, batch: Batch) -> Tensor:
        """Logits, [articles, labels]."""
        if self.has_context:
            states = self.encoder(input_ids=batch.ids, attention_mask=batch.mask).last_hidden_state.float()
        else:
            words = self.encoder.get_input_embeddings()(batch.ids)
            states = functional.layer_norm(words, words.shape[-1:])
        features = [self._text(states, batch)] if self.has_text else []
        if self.layers:
            nodes, edges = self.adapt(states, batch), torch.cat([batch.edges, batch.edges.flip(0)], dim=1)
            for layer in self.layers:
                nodes = layer(self.dropout(nodes), edges).float().relu()
            features.append(scatter(nodes, batch.article_of_node, dim_size=batch.articles, reduce="mean"))
        return self.output(self.dropout(torch.cat(features, dim=1))).float()

    @staticmethod
    def adapt(states: Tensor, batch: Batch) -> Tensor:
        """[nodes, width]. A node with no words, as the dummy is, starts at zero."""
        tokens, nodes = batch.parts
        chosen = states[batch.mask].index_select(0, tokens)
        return scatter(chosen, nodes, dim_size=len(batch.article_of_node), reduce="mean")

    def _text(self, states: Tensor, batch: Batch) -> Tensor:
        mask = batch.mask[:, : 1 if self.pooling == "cls" else None]
        owners = batch.article_of_window[:, None].expand_as(mask)[mask]
        return scatter(states[:, : mask.shape[1]][mask], owners, dim_size=batch.articles, reduce="mean")
