"""Parsing paragraphs with spaCy, once, for both the linker and NewsIE."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from threading import Lock
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from .syntax import Name, Sentence, Word

# The parser's memory grows with a text's length, so a longer paragraph is read in pieces.
LONGEST_PIECE = 3000
TEXTS_PER_BATCH = 128
_PIECE = re.compile(
    rf".{{1,{LONGEST_PIECE}}}\Z|.{{1,{LONGEST_PIECE}}}[.!?][\"”]?\s|.{{1,{LONGEST_PIECE}}}\s|.{{{LONGEST_PIECE}}}",
    re.S,
)
# The model learnt on plain typography. Each character becomes one character, so offsets hold.
_PLAIN = str.maketrans("“”„‘’\u00a0\u2009\u202f\u200b\t\n", '"""\'\'      ')
_COLUMNS = ["IDX", "LENGTH", "LOWER", "TAG", "DEP", "HEAD", "SENT_START", "IS_SPACE"]
NAME_CONTEXT = 2
LARGEST_VOCABULARY = 300_000
_CONTRACTIONS = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have"}


class Parser:
    def __init__(self, model: str) -> None:
        # NumPy's own matrix products are half as fast again as the BLIS that spaCy bundles.
        set_current_ops(NumpyOps(use_blis=False))
        self._model, self._nlp = model, _load(model)
        self._lock = Lock()
        self._verb_lemma = lru_cache(maxsize=1 << 16)(self._lemmatize)

    def parse(self, paragraphs: Sequence[str], *, one_sentence_each: bool = False) -> list[list[Sentence]]:
        pieces = [
            (row, piece)
            for row, text in enumerate(paragraphs)
            for piece in _PIECE.finditer(text.translate(_PLAIN))
        ]
        parsed: list[list[Sentence]] = [[] for _ in paragraphs]
        with self._lock:
            # spaCy keeps every word that it meets. Its own way to free them turns the tokeniser's cache off.
            if len(self._nlp.vocab) > LARGEST_VOCABULARY:
                self._nlp = _load(self._model)
            tokens = (self._tokens(piece[0], one_sentence_each) for _, piece in pieces)
            docs = list(self._nlp.pipe(tokens, batch_size=TEXTS_PER_BATCH))
            for (row, piece), doc, names in zip(pieces, docs, self._names(docs), strict=True):
                parsed[row] += (
                    Sentence(paragraphs[row], words) for words in self._sentences(doc, piece.start(), names)
                )
        for sentences in parsed:
            _mark_quotations(sentences)
        return parsed

    def _tokens(self, text: str, is_one_sentence: bool) -> Doc:
        doc = self._nlp.make_doc(text)
        for token in doc[1:] if is_one_sentence else ():
            token.is_sent_start = False
        return doc

    def _names(self, docs: list[Doc]) -> Iterator[dict[int, Name]]:
        """The name that each word is in, by its place.

        The recogniser takes longer than the parser, and names have capitals, so it reads only around those.
        """
        places, excerpts = [], []
        for doc in docs:
            rows = doc.to_array(["ORTH", "LOWER", "IS_STOP", "SENT_START", "SPACY"])  # pyright: ignore[reportArgumentType]
            is_capitalised = (rows[:, 0] != rows[:, 1]) & (rows[:, 2] == 0)
            nearby = np.convolve(is_capitalised, np.ones(2 * NAME_CONTEXT + 1))[NAME_CONTEXT:-NAME_CONTEXT]
            places.append(kept := np.flatnonzero(nearby))
            begins = (rows[kept, 3] == 1) | (np.diff(kept, prepend=-2) > 1)
            excerpts.append(
                Doc(
                    doc.vocab,
                    rows[kept, 0].tolist(),
                    (rows[kept, 4] == 1).tolist(),
                    sent_starts=begins.tolist(),
                )
            )
        recogniser: Any = self._nlp.get_pipe("ner")
        for kept, excerpt in zip(places, recogniser.pipe(excerpts, batch_size=TEXTS_PER_BATCH), strict=True):
            found = ((Name(span.label_, []), kept[span.start : span.end].tolist()) for span in excerpt.ents)
            yield {place: name for name, span in found for place in span}

    def _sentences(self, doc: Doc, offset: int, names: dict[int, Name]) -> Iterator[list[Word]]:
        strings, rows = doc.vocab.strings, doc.to_array(_COLUMNS)  # pyright: ignore[reportArgumentType]
        table: list[list[Any]] = rows.tolist()
        heads = [index + step for index, step in enumerate(rows[:, 5].astype("int64").tolist())]
        words: list[Word | None] = []
        sentence: list[Word] = []
        sentences = [sentence]
        for place, (start, length, lower, tag, dep, _, begins, is_space) in enumerate(table):
            if begins == 1 and sentence:
                sentences.append(sentence := [])
            if is_space:
                words.append(None)
                continue
            lower, tag = strings[lower], strings[tag]
            lemma = self._verb_lemma(lower) if tag[:2] == "VB" and tag != "VB" else lower
            name = names.get(place)
            word = Word(
                len(sentence), offset + start, offset + start + length, lower, tag, strings[dep], lemma, name
            )
            if name:
                name.words.append(word)
            words.append(word)
            sentence.append(word)
        for index, word in enumerate(words):
            head = heads[index]
            while words[head] is None and heads[head] != head:
                head = heads[head]
            if word and head != index and (governor := words[head]):
                word.head = governor
                governor.children.append(word)
        return filter(None, sentences)

    def _lemmatize(self, verb: str) -> str:
        doc = Doc(self._nlp.vocab, words=[verb], pos=["VERB"])
        return _CONTRACTIONS.get(verb) or self._nlp.get_pipe("lemmatizer")(doc)[0].lemma_


def _load(model: str) -> Any:
    nlp: Any = spacy.load(model, exclude=["senter", "attribute_ruler"], disable=["lemmatizer", "ner"])
    nlp.tokenizer.max_cache_size = LARGEST_VOCABULARY
    return nlp


def _mark_quotations(sentences: list[Sentence]) -> None:
    """By the space around each mark, since a long quotation leaves its paragraphs unclosed."""
    is_open = False
    for sentence in sentences:
        text = sentence.paragraph
        for word in sentence.words:
            if word.lower in ('"', "``", "''"):
                before, after = text[word.start - 1 : word.start] or " ", text[word.end : word.end + 1] or " "
                if word.lower != '"':
                    is_open = word.lower == "``"
                elif before.isspace() != after.isspace():
                    is_open = before.isspace()
                else:
                    is_open = not is_open
            word.quoted = is_open


@cache
def load_parser(model: str) -> Parser:
    return Parser(model)
