"""The part of an article that a model reads."""

import re
import unicodedata
from itertools import islice

from ..kg.subgraphs import Subgraph

# Text with no spaces in it, such as inlined data, would otherwise pass for one word.
_WORD = re.compile(r"\S{1,40}")
# Twice what English needs. Symbols and unspaced scripts can cost the encoder a token for every byte.
MAX_BYTES_PER_WORD = 12


def excerpt(subgraph: Subgraph, max_words: int) -> Subgraph:
    """The opening paragraphs, the last one cut short at the limit."""
    paragraphs, room = [], max_words * MAX_BYTES_PER_WORD
    for paragraph in subgraph.paragraphs:
        paragraph = paragraph.encode()[:room].decode(errors="ignore")
        words = list(islice(_WORD.finditer(paragraph), max_words))
        if not words:
            break
        paragraphs.append(paragraph[: words[-1].end()])
        max_words, room = max_words - len(words), room - len(paragraphs[-1].encode())
    return Subgraph(subgraph.title, paragraphs, subgraph.entities[: len(paragraphs)])


def count_different_words(subgraph: Subgraph) -> int:
    return len({word for paragraph in subgraph.paragraphs for word in _WORD.findall(paragraph.lower())})


def texts_of(subgraph: Subgraph) -> list[str]:
    """The document node's text, then each paragraph's. Without a title the lead paragraph stands in."""
    texts = [subgraph.title or subgraph.paragraphs[0], *subgraph.paragraphs]
    # The encoder would read a no-break space or a separate accent as a different word.
    return [" ".join(unicodedata.normalize("NFC", text).split()) for text in texts]
