"""Whether two spellings may be one person, where something else already narrows who it could be."""

from collections.abc import Iterable
from functools import cache

from nicknames import NickNamer

from .names import PersonName


def shares_surname(name: str, known_names: Iterable[str]) -> bool:
    """Spacing aside, since "Mc Connell" and "De Lauro" are common."""
    return any(_given_names(PersonName.parse(name), PersonName.parse(other)) for other in known_names)


def may_be_same_person(name: str, known_names: Iterable[str]) -> bool:
    """The same surname, and a given name that is the same, a short form, a nickname or a middle name."""
    asked = PersonName.parse(name)
    for known in map(PersonName.parse, known_names):
        if asked.suffix and known.suffix and asked.suffix != known.suffix:
            continue
        if not (given := _given_names(asked, known)):
            continue
        ours, theirs = given
        if (
            "".join(ours) == "".join(theirs)
            or any(_is_form_of(ours[0], word) for word in theirs)
            or any(_is_form_of(theirs[0], word) for word in ours if len(word) > 1)
        ):
            return True
    return False


def _given_names(one: PersonName, other: PersonName) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    """What stands before a surname that both have."""
    for cut in range(1, len(one.core)):
        for other_cut in range(1, len(other.core)):
            if "".join(one.core[cut:]) == "".join(other.core[other_cut:]):
                return one.core[:cut], other.core[:other_cut]
    return None


def _is_form_of(word: str, other: str) -> bool:
    short, long = sorted((word, other), key=len)
    is_clipped = long.startswith(short) and len(short) != 2
    return (
        word == other
        or is_clipped
        or word in _nicknames().nicknames_of(other)
        or other in _nicknames().nicknames_of(word)
    )


@cache
def _nicknames() -> NickNamer:
    return NickNamer()
