"""Paragraph vectors kept between trainings, so that only new text is encoded and a stopped job resumes."""

import sqlite3
from collections.abc import Container, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from ...core.progress import Progress
from ...core.records import digest
from .encoder import TextEncoder

# Large enough to sort into even batches, small enough that a stop loses seconds.
TEXTS_PER_COMMIT = 1024


def encode_cached(
    encoder: TextEncoder, texts: Sequence[str], folder: Path, progress: Progress, private: Container[str] = ()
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
        for start in range(0, len(missing), TEXTS_PER_COMMIT):
            progress("Encoding paragraphs", start, len(missing))
            chunk = missing[start : start + TEXTS_PER_COMMIT]
            vectors |= {text: row.tobytes() for text, row in zip(chunk, encoder.encode(chunk), strict=True)}
            with cache:
                rows = ((keys[text], vectors[text]) for text in chunk if text not in private)
                cache.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
            progress("Encoding paragraphs", start + len(chunk), len(missing))
    joined = bytearray().join(vectors[text] for text in texts)
    return np.frombuffer(joined, dtype=np.float16).reshape(len(texts), encoder.width)
