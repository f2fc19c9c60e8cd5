"""RotatE's score, −‖h ∘ r − t‖, in real arithmetic."""

import torch
from pykeen.nn.modules import RotatEInteraction
from torch import Tensor


class RealRotatE(RotatEInteraction):
    """The same values as PyKEEN's, without its complex norm, which is several times slower."""

    def forward(self, h: Tensor, r: Tensor, t: Tensor) -> Tensor:
        # A rotation keeps distances, so turn whichever end is not the list of all entities.
        h, t = (h * r, t) if h.shape == r.shape else (h, t * r.conj())
        head, tail = torch.view_as_real(h).flatten(-2), torch.view_as_real(t).flatten(-2)
        if head.shape == tail.shape:
            return -(head - tail).norm(dim=-1)
        products = torch.einsum("...d,...d->...", head, tail)
        return -(head.square().sum(-1) + tail.square().sum(-1) - 2 * products).clamp(min=1e-12).sqrt()
