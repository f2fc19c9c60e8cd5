"""Making probabilities mean what they say, judged on validation articles."""

import torch
from torch import Tensor
from torch.nn import functional

from .options import CONFIDENT_PROBABILITY

# Validation must bear the probability out on at least this many articles.
MIN_CONFIDENT = 20
TEMPERATURES = torch.logspace(0, 1.5, 31)


def best_temperature(logits: Tensor, truth: Tensor) -> tuple[float, float]:
    """The temperature with the least loss, and that loss. It softens a model and never sharpens one."""
    losses = torch.stack(
        [functional.cross_entropy(logits / temperature, truth) for temperature in TEMPERATURES]
    )
    return float(TEMPERATURES[losses.argmin()]), float(losses.min())


def earns_confidence(probabilities: Tensor, truth: Tensor) -> bool:
    top, predicted = probabilities.max(1)
    right = (predicted == truth)[top >= CONFIDENT_PROBABILITY]
    return len(right) >= MIN_CONFIDENT and float(right.float().mean()) >= CONFIDENT_PROBABILITY
