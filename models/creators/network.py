"""From the attributes of news, creators and topics to a score for each label."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..networks import Standardize
from ..options import CreatorOptions
from .graph import ATTRIBUTES
from .layers import KINDS, DualAttention, Fusion


class Attribute(NamedTuple):
    # For the nodes of one kind: [nodes, width], and whether each has it.
    values: Tensor
    present: Tensor


class CreatorNetwork(nn.Module):
    def __init__(self, widths: Mapping[str, int], labels: int, options: CreatorOptions) -> None:
        """`widths` has the attributes that training met. Any other would pass through untrained weights."""
        super().__init__()
        self.widths, self.labels, self.width = dict(widths), labels, options.attribute_width
        self.scales = nn.ModuleDict({name: Standardize(width) for name, width in widths.items()})
        self.transforms = nn.ModuleDict(
            {name: nn.Linear(width, self.width) for name, width in widths.items()}
        )
        self.fusions = nn.ModuleDict({kind: Fusion(self.width, options.fusion) for kind in KINDS})
        sizes = [self.width, *[options.hidden] * (options.layers - 1), labels]
        self.layers = nn.ModuleList(DualAttention(*pair) for pair in pairwise(sizes) if options.layers)
        self.output = nn.Identity() if options.layers else nn.Linear(self.width, labels)
        self.dropout = nn.Dropout(options.dropout)

    def standardized(self, attributes: Mapping[str, Attribute]) -> dict[str, Attribute]:
        """Apart from `forward`, since training needs it only once."""
        return {
            name: Attribute(scale(attributes[name].values), attributes[name].present)
            for name, scale in self.scales.items()
        }

    def forward(self, attributes: Mapping[str, Attribute], sizes: list[int], edges: Tensor) -> Tensor:
        """Logits, [news, labels]; the softmax of equation 5 is left to the caller."""
        states = torch.cat(
            [self._fused(kind, size, attributes, edges) for kind, size in zip(KINDS, sizes, strict=True)]
        )
        for layer in self.layers:
            states = layer(self.dropout(states), sizes, edges)
            states = states if layer is self.layers[-1] else functional.leaky_relu(states)
        return self.output(states[: sizes[0]])

    def _fused(self, kind: str, size: int, attributes: Mapping[str, Attribute], edges: Tensor) -> Tensor:
        if not (names := [name for name in ATTRIBUTES[kind] if name in self.widths]):
            return torch.zeros(size, self.width, device=edges.device)
        values = torch.stack([self.transforms[name](attributes[name].values) for name in names], dim=1)
        return self.fusions[kind](values, torch.stack([attributes[name].present for name in names], dim=1))
