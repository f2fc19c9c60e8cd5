"""A parsed sentence as plain objects, which rules walk many times faster than spaCy's own."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field


@dataclass(slots=True, eq=False)
class Word:
    # Its place in the sentence; `start` and `end` count characters in the paragraph.
    index: int
    start: int
    end: int
    lower: str
    # Penn Treebank tag and ClearNLP dependency label.
    tag: str
    dep: str
    # For verbs. Any other word's is its lower case.
    lemma: str
    name: Name | None = None
    head: Word | None = field(default=None, repr=False)
    children: list[Word] = field(default_factory=list, repr=False)
    quoted: bool = False

    def child(self, *deps: str) -> Word | None:
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def having(self, deps: Container[str]) -> list[Word]:
        return [child for child in self.children if child.dep in deps]

    def subtree(self, prune: Callable[[Word], bool] | None = None) -> list[Word]:
        """In the order of the text, without the branches that `prune` picks."""
        words: list[Word] = [self]
        for word in words:
            words += [child for child in word.children if not prune(child)] if prune else word.children
        words.sort(key=_position)
        return words

    def ancestors(self) -> Iterator[Word]:
        word = self
        while word := word.head:
            yield word

    def conjuncts(self) -> list[Word]:
        """Itself and the words that are joined on to it."""
        words: list[Word] = [self]
        for word in words:
            words += word.having(("conj",))
        return words

    @property
    def is_verb(self) -> bool:
        return self.tag[:2] == "VB" or self.tag == "MD"

    @property
    def is_noun(self) -> bool:
        return self.tag[:2] == "NN"


@dataclass(slots=True, eq=False)
class Name:
    """What the named-entity recogniser found."""

    label: str
    words: list[Word] = field(repr=False)


@dataclass(slots=True, eq=False)
class Sentence:
    paragraph: str
    words: list[Word]

    @property
    def start(self) -> int:
        return self.words[0].start

    @property
    def end(self) -> int:
        return self.words[-1].end

    def spans(self, words: list[Word]) -> list[tuple[int, int]]:
        """One for each unbroken stretch of `words`."""
        spans, last = [], -2
        for word in words:
            if word.index == last + 1:
                spans[-1] = (spans[-1][0], word.end)
            else:
                spans.append((word.start, word.end))
            last = word.index
        return spans

    def text(self, words: list[Word]) -> str:
        return " ".join(self.paragraph[start:end] for start, end in self.spans(words))


def in_order(words: list[Word]) -> list[Word]:
    return sorted(set(words), key=_position)


def _position(word: Word) -> int:
    return word.index
