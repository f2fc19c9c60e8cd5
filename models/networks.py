"""What the neural networks share: scaling their inputs, their loss, their randomness and their saved form."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional


class Standardize(nn.Module):
    """An encoder's vectors share a large common part, which would swamp what sets texts apart."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.mean, self.scale = nn.Buffer(torch.zeros(width)), nn.Buffer(torch.ones(width))

    def fit(self, rows: Tensor) -> None:
        if len(rows) > 1:
            self.mean.copy_(rows.float().mean(0))
            spread = rows.float().std(0)
            self.scale.copy_(spread.clamp(min=float(spread.mean()) / 10 or 1))

    def forward(self, rows: Tensor) -> Tensor:
        return (rows.float() - self.mean).div_(self.scale)


def seed_epoch(seed: int, epoch: int) -> None:
    """Afresh for each epoch, so that a training runs the same whatever trains beside it."""
    torch.manual_seed(seed + epoch * 1_000_003)


def weighted_loss(logits: Tensor, truth: Tensor, weights: Tensor) -> Tensor:
    return (functional.cross_entropy(logits, truth, reduction="none") * weights).sum()


def state_of(network: nn.Module) -> dict[str, np.ndarray]:
    return {
        f"network.{name}": (tensor.half() if tensor.dim() > 1 else tensor).cpu().numpy()
        for name, tensor in network.state_dict().items()
    }


def load_state(network: nn.Module, state: Mapping[str, Any]) -> None:
    network.load_state_dict(
        {name: torch.from_numpy(state[f"network.{name}"]) for name in network.state_dict()}
    )
