"""Where tensors live, and at what precision."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
import torch

from ..core.errors import InvalidInputError, UnavailableError

WIDE = 384
NO_ROOM = "The GPU has too little memory for this. Choose a smaller model, or set POLITIGRAPH_DEVICE=cpu."


def choose_device(setting: str) -> torch.device:
    if setting == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    device = torch.device(setting)
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise InvalidInputError(f"POLITIGRAPH_DEVICE is {setting}, but there is no such GPU. Set it to auto.")
    return device


def has_fast_bfloat16(device: torch.device) -> bool:
    """With hardware for it bfloat16 is about three times as fast as float32; emulated, it is slower."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def mixed_precision_pays(device: torch.device, width: int) -> bool:
    """On a CPU, a narrow network loses more to converting its numbers than it gains."""
    return has_fast_bfloat16(device) and (device.type == "cuda" or width >= WIDE)


def mixed_precision(device: torch.device, width: int = WIDE) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=mixed_precision_pays(device, width))


def with_smaller_batches[Rows: (torch.Tensor, np.ndarray)](
    optimizer: torch.optim.Optimizer, loss_of: Callable[[Rows], torch.Tensor], batch: Rows
) -> torch.Tensor:
    """One step on the mean of a summed loss, which it gives back.

    If memory runs out, the batch goes in parts.
    """

    def gradients(size: int) -> torch.Tensor:
        optimizer.zero_grad()
        losses = []
        for start in range(0, len(batch), size):
            losses.append(loss := loss_of(batch[start : start + size]))
            (loss / len(batch)).backward()
        return torch.stack(losses).detach().sum()

    loss = halving(gradients, len(batch))
    optimizer.step()
    return loss


def halving[T](work: Callable[[int], T], size: int) -> T:
    """`work` with this size of batch, or with the largest half, quarter and so on that the GPU has room
    for.
    """
    while size > 0:
        with suppress(torch.OutOfMemoryError):
            return work(size)
        torch.cuda.empty_cache()
        size //= 2
    raise UnavailableError(NO_ROOM)
