"""Linking "he" and "she", where only one person can be meant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ...core.names import name_key, name_words
from ...kg.entities import Profile
from ..syntax import Sentence, Word
from . import words

GIVEN_NAMES = Path(__file__).with_name("given_names.txt")
PRONOUNS = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she", "hers": "she"}
# How many sentences that name nobody may lie between a pronoun and its person.
REACH = 2
_SUBJECTS = ("nsubj", "nsubjpass")


@dataclass(frozen=True)
class _Referent:
    word: Word
    # None for someone whom the graph lacks, or who is only described.
    person: Profile | None
    pronoun: str | None


def link_pronouns(
    paragraphs: Sequence[list[Sentence]], people: Sequence[dict[int, Profile]]
) -> Iterator[tuple[int, Word, Profile]]:
    """`people` has, for each paragraph, the person who is named at each character offset."""
    earlier: list[list[_Referent]] = []
    pronoun_by_surname: dict[str, str | None] = {}
    for number, sentences in enumerate(paragraphs):
        for sentence in sentences:
            named = [
                found
                for word in sentence.words
                if (found := _referent(word, people[number], pronoun_by_surname))
            ]
            for word in sentence.words:
                if pronoun := PRONOUNS.get(word.lower):
                    person = _antecedent(word, pronoun, named, earlier[-REACH - 1 :])
                    named.append(_Referent(word, person, pronoun))
                    if person:
                        yield number, word, person
            earlier.append(named)


def pronoun_for(name: str) -> str | None:
    return _given_names().get(next(iter(name_words(name)), ""))


def _antecedent(
    word: Word, pronoun: str, named: list[_Referent], earlier: list[list[_Referent]]
) -> Profile | None:
    def fitting(referents: list[_Referent]) -> list[_Referent]:
        return [
            found
            for found in referents
            if found.pronoun in (None, pronoun) and found.word.quoted == word.quoted
        ]

    before = [found for found in fitting(named) if found.word.index < word.index]
    if word.dep not in ("poss", *_SUBJECTS):
        # In "Cruz thanked him", Cruz is not meant, and who is cannot be told safely.
        verb = next((above for above in word.ancestors() if above.is_verb), None)
        if any(found.word.head is verb for found in before):
            return None
    if not before and word.dep == "poss":
        # "In her speech, Pelosi said ..."
        before = [
            found
            for found in fitting(named)
            if found.word.dep in _SUBJECTS and found.word.head and not found.word.head.head
        ]
    if not before and not word.quoted:
        before = next(filter(None, map(fitting, reversed(earlier))), [])
        # A person who was only mentioned in passing is a guess.
        if not any(found.word.dep in (*_SUBJECTS, "poss") for found in before):
            return None
    meant = {found.person and found.person.id for found in before}
    return before[0].person if len(meant) == 1 and before[0].pronoun else None


def _referent(word: Word, people: dict[int, Profile], by_surname: dict[str, str | None]) -> _Referent | None:
    if word.dep == "compound" or not word.is_noun:
        return None
    title = next(
        (
            words.PRONOUN_BY_TITLE.get(name_key(child.lower))
            for child in word.children
            if child.dep == "compound"
        ),
        None,
    )
    if person := people.get(word.start):
        return _Referent(word, person, pronoun_for(person.name) or title)
    if word.name and word.name.label == "PERSON":
        by_surname[word.lower] = (
            title
            or by_surname.get(word.lower)
            or (pronoun_for(word.name.words[0].lower) if len(word.name.words) > 1 else None)
        )
        return _Referent(word, None, by_surname[word.lower])
    if word.lower in by_surname:
        return _Referent(word, None, by_surname[word.lower])
    # "Cruz, a Texas senator," is one person, not two.
    is_description = (
        word.dep in ("appos", "attr", "oprd")
        or word.child("appos")
        or (word.head and word.head.lower == "as")
    )
    if word.tag in ("NN", "NNP") and not is_description and words.is_for_a_person(word.lower):
        return _Referent(word, None, words.PRONOUN_BY_TITLE.get(word.lower))
    # The recogniser takes many a surname for a firm or a place.
    is_speaking = word.tag == "NNP" and word.dep in _SUBJECTS and not word.child("det")
    return _Referent(word, None, None) if is_speaking else None


@cache
def _given_names() -> dict[str, str]:
    lines = map(str.split, GIVEN_NAMES.read_text(encoding="utf-8").splitlines())
    return {name: pronoun for pronoun, *names in lines for name in names}
