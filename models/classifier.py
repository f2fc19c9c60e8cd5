"""A trained KGAP with its labels and calibration."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import torch
from torch_geometric.data import Batch, HeteroData

from .kgap import KGAP

GRAPHS_PER_BATCH = 64


@dataclass(frozen=True)
class Classifier:
    model: KGAP
    labels: list[str]
    temperature: float
    can_be_confident: bool

    def probabilities(self, graphs: Sequence[HeteroData]) -> list[dict[str, float]]:
        rows = (predict(self.model, graphs) / self.temperature).softmax(1).tolist()
        return [dict(zip(self.labels, row, strict=True)) for row in rows]


def batched(graphs: Sequence[HeteroData], device: torch.device) -> HeteroData:
    return cast(HeteroData, Batch.from_data_list(list(graphs))).to(device)  # pyright: ignore[reportArgumentType]


@torch.no_grad()
def predict(model: KGAP, graphs: Sequence[HeteroData]) -> torch.Tensor:
    model.eval()
    device = model.output.weight.device
    starts = range(0, len(graphs), GRAPHS_PER_BATCH)
    return torch.cat(
        [model(batched(graphs[start : start + GRAPHS_PER_BATCH], device)).cpu() for start in starts]
    )
