"""Turning paragraphs into vectors with a frozen language model."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
import torch
import transformers

from ...core.errors import ConflictError, UnavailableError
from ...core.progress import Progress, silent
from ...core.records import digest
from ..device import halving, has_fast_bfloat16

WINDOW_TOKENS = 512
# Padded tokens in a batch. On a CPU a larger one multiplies no faster, and holds more padding.
BATCH_TOKENS = {"cpu": 512, "cuda": 32_768}


class TextEncoder:
    """A text's vector is the mean of its tokens' last hidden states, over as many windows as it needs.

    With `cls` pooling, only each window's first token counts.
    """

    def __init__(
        self, name: str, device: torch.device, progress: Progress = silent, pooling: str = "mean"
    ) -> None:
        self.name, self.device, self.pooling = name, device, pooling
        dtype = torch.bfloat16 if has_fast_bfloat16(device) else torch.float32
        self._tokenizer, self._model = load_pretrained(name, dtype, progress)
        self.fingerprint = fingerprint_of(self._model) + ("" if pooling == "mean" else f"-{pooling}")
        self._model.to(device).eval()
        self.width: int = self._model.config.hidden_size
        # A fast tokenizer may not be used from two threads at once.
        self._tokenizing = Lock()

    @torch.inference_mode()
    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A float16 row for each text."""
        with self._tokenizing:
            windows = self._tokenizer(
                list(texts),
                truncation=True,
                max_length=min(WINDOW_TOKENS, self._tokenizer.model_max_length),
                return_overflowing_tokens=True,
            )
        # A tokenizer that adds no tokens of its own makes none of an empty text.
        tokens = [window or [0] for window in windows["input_ids"]]
        owners = torch.tensor(windows["overflow_to_sample_mapping"])

        def pooled(budget: int) -> tuple[torch.Tensor, torch.Tensor]:
            sums, counts = torch.zeros(len(texts), self.width), torch.zeros(len(texts), 1)
            for batch in even_batches([len(window) for window in tokens], budget):
                total, count = self._sum([tokens[index] for index in batch])
                sums.index_add_(0, owners[batch], total)
                counts.index_add_(0, owners[batch], count)
            return sums, counts

        sums, counts = halving(pooled, BATCH_TOKENS[self.device.type])
        return (sums / counts.clamp(min=1)).half().numpy()

    def _sum(self, windows: list[list[int]]) -> tuple[torch.Tensor, torch.Tensor]:
        """Each window's states added up, and how many they are."""
        ids = torch.nn.utils.rnn.pad_sequence(
            [*map(torch.tensor, windows)], batch_first=True, padding_value=self._tokenizer.pad_token_id or 0
        )
        mask = (torch.arange(ids.shape[1]) < torch.tensor([*map(len, windows)])[:, None]).to(self.device)
        states = self._model(input_ids=ids.to(self.device), attention_mask=mask).last_hidden_state
        if self.pooling == "cls":
            states, mask = states[:, :1], mask[:, :1]
        return (states.float() * mask[..., None]).sum(1).cpu(), mask.sum(1, keepdim=True).float().cpu()


class Encoders:
    """Each is loaded once for as long as anything uses it."""

    def __init__(self, device: torch.device, progress: Progress = silent) -> None:
        self._device, self._progress = device, progress
        self._loaded: WeakValueDictionary[tuple[str, str], TextEncoder] = WeakValueDictionary()

    def get(self, name: str, pooling: str) -> TextEncoder:
        encoder = self._loaded.get((name, pooling)) or TextEncoder(
            name, self._device, self._progress, pooling
        )
        return self._loaded.setdefault((name, pooling), encoder)


def load_pretrained(name: str, dtype: torch.dtype, progress: Progress = silent) -> tuple[Any, Any]:
    """A tokenizer and its model."""
    transformers.logging.set_verbosity_error()
    with suppress(OSError, ValueError):
        return _load(name, dtype, downloaded=True)
    progress(f"Downloading the text encoder {name} (first use only)", 0, 1)
    try:
        return _load(name, dtype, downloaded=False)
    except (OSError, ValueError) as error:
        raise UnavailableError(
            f"The text encoder {name!r} could not be loaded: {str(error).splitlines()[0]} Check the "
            "name and the connection to huggingface.co, and try again."
        ) from error


def fingerprint_of(model: torch.nn.Module) -> str:
    """Tells apart two models that have gone by one name, at either precision."""
    weights = (tensor for key, tensor in model.named_parameters() if not key.startswith("pooler"))
    return digest([tensor.flatten()[:8].bfloat16().tolist() for tensor in weights])


def check_unchanged(name: str, fingerprint: str, trained_with: str) -> None:
    if fingerprint != trained_with:
        raise ConflictError(
            f"The encoder {name} has changed since the run was trained on it. Restore it, or train again."
        )


def _load(name: str, dtype: torch.dtype, downloaded: bool) -> tuple[Any, Any]:
    # Bars are for downloads. A model on disk loads at once, and without asking the hub.
    (transformers.logging.disable_progress_bar if downloaded else transformers.logging.enable_progress_bar)()
    options: dict[str, Any] = {"local_files_only": downloaded, "trust_remote_code": False}
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
    # Without its files, transformers makes an empty tokenizer, to which all texts look alike.
    if len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise ValueError("Its tokenizer files are missing.")
    model = transformers.AutoModel.from_pretrained(name, dtype=dtype, **options)
    return tokenizer, model.get_encoder() if model.config.is_encoder_decoder else model


def even_batches(lengths: list[int], budget: int) -> Iterator[list[int]]:
    """Windows of like length go together, so that little is spent on padding."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
