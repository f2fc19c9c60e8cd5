"""NewsIE on plain text, with no graph."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ...kg.news.claims import Claim, Tuple
from ..parser import TEXTS_PER_BATCH, load_parser
from .extraction import extract


def extract_paragraphs(model: str, paragraphs: Sequence[str]) -> list[Claim]:
    return extract(load_parser(model).parse(paragraphs))


def extract_lines(model: str, lines: Iterable[str]) -> Iterator[Tuple]:
    """Each line is one sentence, and is given back unchanged."""
    lines = (line.rstrip("\r\n") for line in lines)
    while batch := list(islice(lines, TEXTS_PER_BATCH)):
        for line, parsed in zip(batch, load_parser(model).parse(batch, one_sentence_each=True), strict=True):
            yield from (
                Tuple.of(claim._replace(sentence=(0, len(line))), line) for claim in extract([parsed])
            )
