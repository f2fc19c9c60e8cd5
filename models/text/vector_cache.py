"""Paragraph vectors kept between trainings, so that only new text is encoded and a stopped job resumes."""

import sqlite3
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import torch

from ...core.cluster import Cluster
from ...core.errors import ConflictError
from ...core.progress import Progress
from ...core.records import digest
from .encoder import TextEncoder

# Large enough to sort into even batches, small enough that a stop loses seconds.
TEXTS_PER_COMMIT = 1024


def encode_cached(
    encoder: TextEncoder,
    texts: Sequence[str],
    folder: Path,
    progress: Progress,
    private: Container[str] = (),
    cluster: Cluster | None = None,
) -> np.ndarray:
    """Like `encoder.encode`.

    The cache holds digests and vectors, never the text, and nothing of `private`.
    """
    keys = {text: digest(text) for text in texts}
    with closing(sqlite3.connect(folder / f"{encoder.fingerprint}.sqlite", timeout=60)) as cache:
        cache.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB)")
        vectors: dict[str, bytes] = {}
        for text, key in keys.items():
            if row := cache.execute("SELECT vector FROM vectors WHERE key = ?", (key,)).fetchone():
                vectors[text] = row[0]
        missing = [text for text in keys if text not in vectors]
        done = 0
        if missing:
            progress("Encoding paragraphs", done, len(missing))
        for chunk, table in _encoded(encoder, missing, cluster):
            vectors |= {text: row.tobytes() for text, row in zip(chunk, table, strict=True)}
            with cache:
                rows = ((keys[text], vectors[text]) for text in chunk if text not in private)
                cache.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
            progress("Encoding paragraphs", done := done + len(chunk), len(missing))
    joined = bytearray().join(vectors[text] for text in texts)
    return np.frombuffer(joined, dtype=np.float16).reshape(len(texts), encoder.width)


def _encoded(
    encoder: TextEncoder, texts: list[str], cluster: Cluster | None
) -> Iterator[tuple[list[str], np.ndarray]]:
    chunks = (texts[start : start + TEXTS_PER_COMMIT] for start in range(0, len(texts), TEXTS_PER_COMMIT))
    if cluster and len(texts) > TEXTS_PER_COMMIT:
        start = partial(_on_worker, encoder.name, encoder.pooling, encoder.fingerprint)
        return cluster.map(start, ((chunk, chunk) for chunk in chunks))
    return ((chunk, encoder.encode(chunk)) for chunk in chunks)


@lru_cache(maxsize=2)
def _on_worker(name: str, pooling: str, fingerprint: str) -> Callable[[Sequence[str]], np.ndarray]:
    encoder = TextEncoder(name, torch.device("cpu"), pooling=pooling)
    if encoder.fingerprint != fingerprint:
        raise ConflictError(f"A Ray worker's {name} is not the same encoder as this machine's. Replace it.")
    return encoder.encode
