"""The part of an article that a model reads."""

import re
from collections.abc import Iterable
from itertools import islice

# Text with no spaces in it, such as inlined data, would otherwise pass for one word.
_WORD = re.compile(r"\S{1,40}")
# Twice what English needs. Symbols and unspaced scripts can cost the encoder a token for every byte.
MAX_BYTES_PER_WORD = 12


def excerpt(paragraphs: Iterable[str], max_words: int) -> list[str]:
    """The opening paragraphs, the last one cut short at the limit. An empty one keeps its place."""
    kept, room = [], max_words * MAX_BYTES_PER_WORD
    for paragraph in paragraphs:
        if max_words <= 0 or room <= 0:
            break
        paragraph = paragraph.encode()[:room].decode(errors="ignore")
        words = list(islice(_WORD.finditer(paragraph), max_words))
        kept.append(paragraph[: words[-1].end()] if words else "")
        max_words, room = max_words - len(words), room - len(kept[-1].encode())
    return kept


def count_different_words(paragraphs: Iterable[str]) -> int:
    return len({word for paragraph in paragraphs for word in _WORD.findall(paragraph.lower())})
