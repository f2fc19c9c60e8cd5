"""Comparing names the way people do."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
_APOSTROPHES = re.compile(r"['’‘`´ʼʻ]")
# Unicode does not treat a stroke as an accent.
_STROKED = str.maketrans("øØłŁđĐı", "oOlLdDi")
_WORD = re.compile(r"[^\W_]+")


def strip_accents(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_STROKED))
    return "".join(char for char in letters if not unicodedata.combining(char))


def name_words(name: str) -> list[str]:
    """Lower-case words without accents or punctuation: "O’Rourke" is `orourke`."""
    return _WORD.findall(strip_accents(_APOSTROPHES.sub("", name)).casefold())


@lru_cache(maxsize=1 << 16)
def name_key(name: str) -> str:
    """Equal for spellings that differ in case, accents, spacing or punctuation."""
    return "".join(name_words(name))


@dataclass(frozen=True)
class PersonName:
    """A name taken apart: "Donald M. Payne Jr." has the core `donald payne`, an `m` and a `jr`."""

    core: tuple[str, ...]
    initials: frozenset[str]
    suffix: str | None

    @staticmethod
    @lru_cache(maxsize=1 << 15)
    def parse(name: str) -> PersonName:
        words = name_words(name)
        suffix = words.pop() if len(words) > 2 and words[-1] in SUFFIXES else None
        # Leading initials ("J. D. Vance") are the given name.
        given = next((index for index, word in enumerate(words) if len(word) > 1), len(words))
        middle = {index for index in range(given + 1, len(words) - 1) if len(words[index]) == 1}
        core = tuple(word for index, word in enumerate(words) if index not in middle)
        return PersonName(core, frozenset(words[index] for index in middle), suffix)


def may_be_called(name: str, known_names: Iterable[str]) -> bool:
    """Whether `name` is one of a person's names, give or take a middle initial or suffix.

    It may leave either out, but not contradict one: Donald Trump Jr. is not Donald Trump, and
    John F. Kennedy is not John Neely Kennedy.
    """
    asked, known = PersonName.parse(name), [PersonName.parse(other) for other in known_names]
    if all("".join(other.core) != "".join(asked.core) for other in known):
        return False
    initials = {word[0] for other in known for word in (*other.initials, *other.core[1:-1])}
    has_suffix = asked.suffix is None or any(other.suffix == asked.suffix for other in known)
    return has_suffix and (not initials or asked.initials <= initials)


def slug(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", " ".join(name_words(name))))
