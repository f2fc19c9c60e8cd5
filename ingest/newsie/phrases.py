"""The whole phrase that a reader gets for a word, and the short head chunk that the paper takes."""

from collections.abc import Container

from ..syntax import Sentence, Word, in_order

_BRACKETS = {"(": ")", "[": "]", "``": "''"}
_EDGES = frozenset({",", ".", ":", "HYPH", "NFP", "CC"})
_ASIDES = ("relcl", "appos", "acl", "advcl", "parataxis")
# What the recogniser finds that is a name, and not a number or a date.
NAMES = frozenset({"PERSON", "ORG", "GPE", "LOC", "FAC", "EVENT", "LAW", "NORP", "WORK_OF_ART", "PRODUCT"})


def phrase(
    sentence: Sentence, head: Word, without: Container[Word] = (), *, whole: bool = False
) -> list[Word]:
    """The head with all that depends on it.

    Unless `whole`, an aside, which gives its own tuple, is left out.
    """

    def prune(word: Word) -> bool:
        return word in without or (not whole and is_aside(sentence, word))

    return trimmed(head.subtree(prune))


def is_aside(sentence: Sentence, word: Word) -> bool:
    """Set off from a noun by a comma, a dash or a bracket."""
    if word.dep not in _ASIDES or not word.head or word.head.is_verb or word.index < word.head.index:
        return False
    if word.dep == "appos" and word.name and word.name.label in ("GPE", "DATE"):
        # "Des Moines, Iowa" and "May 4, 2020" are one name.
        return False
    first = word
    while first.children and first.children[0].index < first.index:
        first = first.children[0]
    marks = (sentence.words[first.index - 1], first)
    return any(mark.tag in (",", ":", "-LRB-") for mark in marks)


def trimmed(words: list[Word]) -> list[Word]:
    """Without the punctuation that is left at its ends, or around a gap, or unpaired."""
    kept = [
        word
        for place, word in enumerate(words)
        if word.tag not in (",", ":")
        or (0 < place < len(words) - 1 and words[place + 1].index - words[place - 1].index == 2)
    ]
    while kept:
        first, last = kept[0], kept[-1]
        if last.tag in _EDGES or (last.dep == "punct" and _is_unpaired(last, kept)):
            kept.pop()
        elif (first.tag in _EDGES and first.dep != "preconj") or (
            first.dep == "punct" and _is_unpaired(first, kept)
        ):
            kept.pop(0)
        else:
            break
    return kept


def head_chunk(head: Word) -> list[Word]:
    """The head and its compounds. Where the recogniser sees a name, the whole name corrects the parse."""
    words = head.subtree(lambda word: not (word.dep == "compound" or (word.dep == "nmod" and word.is_noun)))
    if head.name and head.name.label in NAMES:
        words += [word for word in head.name.words if word.tag not in ("DT", "POS")]
    return in_order(words)


def _is_unpaired(mark: Word, words: list[Word]) -> bool:
    if mark.lower == '"':
        return sum(word.lower == '"' for word in words) % 2 == 1
    for opening, closing in _BRACKETS.items():
        if mark.lower in (opening, closing):
            is_misplaced = (mark is words[-1]) == (mark.lower == opening)
            return is_misplaced or sum(w.lower == opening for w in words) != sum(
                w.lower == closing for w in words
            )
    return False
