"""The part of an article that a model reads."""

import re
import unicodedata
from itertools import islice

from ..kg.subgraphs import Subgraph

# Text with no spaces in it, such as inlined data, would otherwise pass for one word.
_WORD = re.compile(r"\S{1,40}")


def excerpt(subgraph: Subgraph, max_words: int) -> Subgraph:
    """The opening paragraphs, the last one cut short at the limit."""
    paragraphs = []
    for paragraph in subgraph.paragraphs:
        words = list(islice(_WORD.finditer(paragraph), max_words))
        if not words:
            break
        paragraphs.append(paragraph[: words[-1].end()])
        max_words -= len(words)
    return Subgraph(subgraph.title, paragraphs, subgraph.entities[: len(paragraphs)])


def count_words(subgraph: Subgraph) -> int:
    return sum(len(_WORD.findall(paragraph)) for paragraph in subgraph.paragraphs)


def texts_of(subgraph: Subgraph) -> list[str]:
    """The document node's text, then each paragraph's. Without a title the lead paragraph stands in."""
    texts = [subgraph.title or subgraph.paragraphs[0], *subgraph.paragraphs]
    # The encoder would read a no-break space or a separate accent as a different word.
    return [" ".join(unicodedata.normalize("NFC", text).split()) for text in texts]
