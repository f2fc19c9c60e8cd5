"""Where tensors live, and at what precision."""

import torch

from ..core.errors import InvalidInputError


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
