"""PyKEEN's five models, each with a way to score a batch against many candidates in one matrix product.

PyKEEN broadcasts every pair, which takes as much memory as batch × candidates × dimensions, and many times as
long. The scores here are the same as its own.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import torch
from pykeen import models
from pykeen.utils import clamp_norm
from torch import Tensor

TRANSR_RELATION_DIMENSIONS = 48

# From the known ends, their relations' parts, the candidates, and whether those are for the head.
Scorer = Callable[[Tensor, list[Tensor], Tensor, bool], Tensor]


def real(vectors: Tensor) -> Tensor:
    """Complex numbers become pairs of real ones."""
    return torch.view_as_real(vectors).flatten(-2) if vectors.is_complex() else vectors


def _closeness(points: Tensor, candidates: Tensor) -> Tensor:
    squares = torch.addmm(candidates.square().sum(1), points, candidates.T, alpha=-2)
    return -(squares + points.square().sum(1, keepdim=True)).clamp(min=1e-6).sqrt()


def _transe(known: Tensor, relation: list[Tensor], candidates: Tensor, for_head: bool) -> Tensor:
    """−‖h + r − t‖"""
    return _closeness(known - relation[0] if for_head else known + relation[0], candidates)


def _rotate(known: Tensor, relation: list[Tensor], candidates: Tensor, for_head: bool) -> Tensor:
    """−‖h ∘ r − t‖. A rotation keeps distances, so the tail can be turned back instead."""
    return _closeness(real(known * (relation[0].conj() if for_head else relation[0])), real(candidates))


def _transr(known: Tensor, relation: list[Tensor], candidates: Tensor, for_head: bool) -> Tensor:
    """−‖h M_r + r − t M_r‖, with the projections cut to unit length. All rows have one relation."""
    known, candidates = (
        clamp_norm(ends @ relation[1][0], maxnorm=1, p=2, dim=-1) for ends in (known, candidates)
    )
    return _transe(known, relation, candidates, for_head)


def _distmult(known: Tensor, relation: list[Tensor], candidates: Tensor, for_head: bool) -> Tensor:
    """Σ h r t"""
    return (known * relation[0]) @ candidates.T


def _hole(known: Tensor, relation: list[Tensor], candidates: Tensor, for_head: bool) -> Tensor:
    """r · (h ⋆ t), which is h · (r ⋆ t) and t · (r ∗ h)."""
    spectrum = torch.fft.rfft(relation[0])
    product = torch.fft.rfft(known) * (spectrum.conj() if for_head else spectrum)
    return torch.fft.irfft(product, n=known.shape[1]) @ candidates.T


@dataclass(frozen=True)
class Method:
    model: type[models.ERModel]
    scorer: Scorer
    # What a score is multiplied by before the softmax.
    sharpness: float
    learning_rate: float
    arguments: dict[str, Any] = field(default_factory=dict)
    by_relation: bool = False


# Chosen on the starter graph's validation facts, never on held-out ones.
METHODS = {
    "transe": Method(models.TransE, _transe, 10, 0.004, {"scoring_fct_norm": 2}),
    "rotate": Method(models.RotatE, _rotate, 2, 0.01),
    "transr": Method(
        models.TransR,
        _transr,
        10,
        0.003,
        {"scoring_fct_norm": 2, "relation_dim": TRANSR_RELATION_DIMENSIONS},
        True,
    ),
    "distmult": Method(models.DistMult, _distmult, 10, 0.003, {"regularizer": None}),
    "hole": Method(models.HolE, _hole, 5, 0.003),
}
