"""What the words around a name say about it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from ...core.names import name_key
from ...kg.entities import Profile
from ..syntax import Sentence, Word
from . import words
from .spotter import Spot

# "(D-Mass.)", ", R-Texas,", "(R., Ky.)", ", a Texas Republican", " of Ohio"
_HOME = re.compile(r"(?:,? ?\(?[RDI]\.?,? ?[-–—, ] ?|, (?:an?|the) | of )$")
_OF_THE_STATE = re.compile(
    r"(?:\b[RDI][-–]|(?:[Ss]tate|[Gg]overnor|[Ss]enator|[Aa]ttorney [Gg]eneral|Democrat"
    r"|Republican) (?:of|from) |[Uu]pstate )$"
)
_STATE_THEN = re.compile(
    r"(?:'s|’s)? (?:[Ss]tate|Gov|governor|Sen|senator|Rep|Democrat|congress|primary"
    r"|[Aa]ttorney [Gg]eneral|legislature|voters)"
)
_CAUCASUS = re.compile(r"Tbilisi|Ossetia|Abkhazia|Saakashvili|Caucasus|Ukraine|Moldova|Azerbaijan|Crimea")


def word_at(sentences: Sequence[Sentence], offset: int) -> Word | None:
    place = bisect_right(sentences, offset, key=lambda sentence: sentence.start) - 1
    row = sentences[place].words if place >= 0 else []
    return row[bisect_right(row, offset, key=lambda word: word.start) - 1] if row else None


def home_state(text: str, found: Spot, following: Spot | None) -> str | None:
    """The state that is given as a politician's, right after their name."""
    if following is None or not following.named or following.named[0].type != "state":
        return None
    return following.named[0].name if _HOME.fullmatch(text, found.end, following.start) else None


def is_the_state(text: str, found: Spot, previous: Spot | None, article: str) -> bool:
    """New York is more often the city, Washington the capital, and Georgia at times the country."""
    if found.key not in ("newyork", "washington") and not (
        found.key == "georgia" and _CAUCASUS.search(article)
    ):
        return True
    is_home = (
        previous and previous.title in words.ROLE_BY_TITLE and text[previous.end : found.start] == " of "
    )
    return bool(
        is_home
        or _OF_THE_STATE.search(text, max(found.start - 30, 0), found.start)
        or _STATE_THEN.match(text, found.end)
    )


def has_other_calling(last_word: Word | None, person: Profile) -> bool:
    """ "The economist Adam Smith" is not the congressman."""
    if last_word is None:
        return False
    descriptions = [
        *last_word.having(("compound", "appos", "nmod")),
        *([last_word.head] if last_word.dep == "appos" and last_word.head else []),
    ]
    callings = {word.lower for word in descriptions if not (word.name and word.name is last_word.name)}
    is_elected = bool(person.roles) and {"congressperson", "senator", "governor"}.issuperset(person.roles)
    return (
        is_elected
        and not callings.isdisjoint(words.OTHER_CALLINGS)
        and words.TITLES.isdisjoint(map(name_key, callings))
    )


def named_people(sentences: Sequence[Sentence]) -> Iterator[tuple[int, int]]:
    """Where the recogniser sees a person with a given name and a surname."""
    for sentence in sentences:
        for word in sentence.words:
            if word.name and word.name.label == "PERSON" and word is word.name.words[0]:
                parts = [
                    part
                    for part in word.name.words
                    if part.tag != "POS" and name_key(part.lower) not in words.TITLES
                ]
                text = sentence.paragraph[parts[0].start : parts[-1].end] if parts else ""
                if (
                    text
                    and re.fullmatch(r"(?:[^\W\d_][\w.'’-]* ){1,3}[^\W\d_][\w.'’-]+", text)
                    and text[0].isupper()
                    and not text.isupper()
                ):
                    yield parts[0].start, parts[-1].end
