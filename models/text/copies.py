"""Telling which articles are copies of one story, such as wire copy with a new lead."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from .ngrams import combined, hash_of, joined, runs_of, words_of

PHRASE_WORDS = 5
SKETCH_SIZE = 64
# The share of phrases that copies have in common. Two reports of one speech have fewer.
SHARED = 0.5
# Shorter texts share phrases by chance, so they are copies only if they are the same.
LEAST_WORDS = 80


def sketch_of(paragraphs: Iterable[str]) -> np.ndarray:
    """The lowest hashes of the text's phrases: a random sample that copies draw alike."""
    words = joined([words_of(paragraph.replace('"', "")) for paragraph in paragraphs])
    words = words[words != hash_of("\n")]
    if len(words) < LEAST_WORDS:
        return combined(words, np.arange(len(words), dtype=np.uint32)).sum(dtype=np.uint32, keepdims=True)
    return np.unique(runs_of(words, PHRASE_WORDS)[-1])[:SKETCH_SIZE]


def stories_of(sketches: Sequence[Sequence[int] | np.ndarray], shared: float = SHARED) -> np.ndarray:
    """For each article, the row of the first that tells its story."""
    sizes = np.array([len(sketch) for sketch in sketches])
    owners = np.repeat(np.arange(len(sizes)), sizes)
    _, first, phrase = np.unique(np.concatenate(sketches), return_index=True, return_inverse=True)
    # Each is compared only with the first to have a phrase, so boilerplate makes no more work than other
    # text.
    pairs = sparse.coo_array((np.ones(len(owners)), (owners, owners[first][phrase])), (len(sizes),) * 2)
    pairs.sum_duplicates()
    pairs.data = pairs.data >= shared * np.maximum(sizes[pairs.row], sizes[pairs.col])
    pairs.eliminate_zeros()
    _, firsts, story = np.unique(connected_components(pairs)[1], return_index=True, return_inverse=True)
    return firsts[story]
