"""Counting words and pairs of words. They are hashed, so a model's file holds no text."""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import sparse

BUCKETS = 1 << 24
# Room for every word of a large corpus.
MOST_REMEMBERED = 500_000
_TOKEN = re.compile(r"\w+(?:'\w+)?|\S")
_WORD_OR_QUOTE = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)?|[\"?!]")
_MIXER = np.uint32(0x9E3779B1)


class _Hashes(dict[str, int]):
    def __missing__(self, token: str) -> int:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        self[token] = value = zlib.crc32(token.encode())
        return value


_hashes = _Hashes()
hash_of = _hashes.__getitem__


def hashed(tokens: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(hash_of, tokens), np.uint32, len(tokens))


@lru_cache(2048)
def tokens_of(paragraph: str) -> np.ndarray:
    """With case and punctuation, which is where a house style shows."""
    return hashed([*_TOKEN.findall(paragraph), "\n"])


@lru_cache(2048)
def words_of(paragraph: str) -> np.ndarray:
    """In lower case. A quoted word differs from the same word in the writer's own voice."""
    words = hashed([*_WORD_OR_QUOTE.findall(paragraph.lower()), "\n"])
    if '"' in paragraph:
        words += np.cumsum(words == hash_of('"'), dtype=np.uint32) & 1
    return words


def joined(parts: Sequence[np.ndarray]) -> np.ndarray:
    return np.concatenate(parts) if parts else np.zeros(0, np.uint32)


def combined(first: np.ndarray, second: np.ndarray | np.uint32) -> np.ndarray:
    mixed = first * _MIXER
    return (mixed ^ (mixed >> 15)) * _MIXER + second


def runs_of(tokens: np.ndarray, longest: int) -> list[np.ndarray]:
    """The hashes of every run of one token, then of two, and so on."""
    runs = [tokens]
    for length in range(1, longest):
        runs.append(combined(runs[-1][:-1], tokens[length:]))
    return runs


@dataclass(frozen=True)
class Counts:
    """A row for each article, of 1 + log(count), and a column for each of `buckets`, which are sorted."""

    matrix: sparse.csr_array
    buckets: np.ndarray

    @classmethod
    def of(cls, articles: Iterable[np.ndarray], least_articles: int = 1) -> Counts:
        """Features in fewer than `least_articles` are dropped, since no model would keep them."""
        rows = [np.unique(features & (BUCKETS - 1), return_counts=True) for features in articles]
        rows = [(buckets, counts.astype(np.float32)) for buckets, counts in rows]
        found = joined([buckets for buckets, _ in rows])
        values = 1 + np.log(np.concatenate([counts for _, counts in rows]))
        starts = np.cumsum([0, *(len(buckets) for buckets, _ in rows)])
        del rows
        if len(found) < BUCKETS // 16:
            buckets, columns = np.unique(found, return_inverse=True)
        else:
            # Sorting millions takes far longer than a table with a place for every bucket.
            is_used = np.zeros(BUCKETS, bool)
            is_used[found] = True
            buckets, columns = np.flatnonzero(is_used), (np.cumsum(is_used, dtype=np.int32) - 1)[found]
        matrix = sparse.csr_array(
            (values, columns.astype(np.int32, copy=False), starts.astype(np.int32)),
            (len(starts) - 1, len(buckets)),
        )
        if least_articles > 1:
            kept = np.flatnonzero(np.bincount(matrix.indices, minlength=len(buckets)) >= least_articles)
            matrix, buckets = matrix[:, kept], buckets[kept]
        return cls(matrix, buckets.astype(np.int32))
