"""Turning paragraphs into vectors with a frozen language model."""

from collections.abc import Iterator, Sequence
from threading import Lock
from typing import Any

import numpy as np
import torch
import transformers

from ..core.errors import UnavailableError
from ..core.progress import Progress, silent
from ..core.records import digest
from .device import has_fast_bfloat16

WINDOW_TOKENS = 512
# Padded tokens in a batch. A CPU is fastest while a batch fits its cache.
BATCH_TOKENS = {"cpu": 1024, "cuda": 32_768}


class TextEncoder:
    """A text's vector is the mean of its tokens' last hidden states, over as many windows as it needs."""

    def __init__(self, name: str, device: torch.device, progress: Progress = silent) -> None:
        self.name, self.device = name, device
        transformers.logging.set_verbosity_error()
        dtype = torch.bfloat16 if has_fast_bfloat16(device) else torch.float32
        try:
            self._tokenizer, self._model = _load(name, dtype, downloaded=True)
        except (OSError, ValueError):
            progress(f"Downloading the text encoder {name} (first use only)", 0, 1)
            try:
                self._tokenizer, self._model = _load(name, dtype, downloaded=False)
            except (OSError, ValueError) as error:
                raise UnavailableError(
                    f"The text encoder {name!r} could not be loaded: {str(error).splitlines()[0]} Check the "
                    "name and the connection to huggingface.co, and try again."
                ) from error
        self._model.to(device).eval()
        self.width: int = self._model.config.hidden_size
        # Tells apart two models that have gone by one name, at either precision.
        weights = (tensor for key, tensor in self._model.named_parameters() if not key.startswith("pooler"))
        self.fingerprint = digest([tensor.flatten()[:8].bfloat16().tolist() for tensor in weights])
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
        tokens, owners = windows["input_ids"], torch.tensor(windows["overflow_to_sample_mapping"])
        sums, counts = torch.zeros(len(texts), self.width), torch.zeros(len(texts), 1)
        for batch in _batches([len(window) for window in tokens], BATCH_TOKENS[self.device.type]):
            lengths = torch.tensor([len(tokens[index]) for index in batch])
            ids = torch.nn.utils.rnn.pad_sequence(
                [torch.tensor(tokens[index]) for index in batch],
                batch_first=True,
                padding_value=self._tokenizer.pad_token_id or 0,
            )
            mask = (torch.arange(ids.shape[1]) < lengths[:, None]).to(self.device)
            states = self._model(input_ids=ids.to(self.device), attention_mask=mask).last_hidden_state
            sums.index_add_(0, owners[batch], (states.float() * mask[..., None]).sum(1).cpu())
            counts.index_add_(0, owners[batch], lengths[:, None].float())
        return (sums / counts).half().numpy()


def _load(name: str, dtype: torch.dtype, downloaded: bool) -> tuple[Any, Any]:
    # Bars are for downloads. A model on disk loads at once, and without asking the hub.
    (transformers.logging.disable_progress_bar if downloaded else transformers.logging.enable_progress_bar)()
    options: dict[str, Any] = {"local_files_only": downloaded, "trust_remote_code": False}
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
    # Without its files, transformers makes an empty tokenizer, to which all texts look alike.
    if len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise ValueError("Its tokenizer files are missing.")
    return tokenizer, transformers.AutoModel.from_pretrained(name, dtype=dtype, **options)


def _batches(lengths: list[int], budget: int) -> Iterator[list[int]]:
    """Windows of like length go together, so that little is spent on padding."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
