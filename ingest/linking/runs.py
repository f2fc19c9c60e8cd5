"""Stretches of capitalised words, which is where names are."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...core.names import name_key
from .words import ABBREVIATIONS, CONNECTORS

_CAPITALS = "".join(letter for letter in map(chr, range(0x250)) if letter.isupper())
# Accents may come as separate combining marks.
_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_WORD = rf"{_LETTER}+(?:['’](?![sS]\b){_LETTER}+)*"
_CAPITALISED = rf"(?=[{_CAPITALS}]|\d+(?:st|nd|rd|th)\b){_WORD}"
_AFTER_ABBREVIATION = "|".join(rf"(?<=\b{word})" for word in ("[A-Z]", *ABBREVIATIONS))
_SPACE = rf"\s+(?:(?:{'|'.join(CONNECTORS)})\s+){{0,2}}"
_GAP = rf"{_SPACE}|[-‐‑]|(?:{_AFTER_ABBREVIATION})\.\s?|,\s(?=[JS]r\b|D\.?C\b)"
_RUN = re.compile(rf"(?<![\w@#/]){_CAPITALISED}(?:(?:{_GAP}){_CAPITALISED})*")
_TOKEN = re.compile(_WORD)

_key = lru_cache(maxsize=1 << 16)(name_key)


class Token(NamedTuple):
    key: str
    start: int
    end: int
    # False for a connector such as "of".
    capitalised: bool


def runs(text: str) -> Iterator[list[Token]]:
    for run in _RUN.finditer(text):
        yield [
            Token(_key(word[0]), word.start(), word.end(), not word[0][0].islower())
            for word in _TOKEN.finditer(text, run.start(), run.end())
        ]
