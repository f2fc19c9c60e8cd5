"""Spotting names in a paragraph, and ruling out those that are part of some other name."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ...core.names import SUFFIXES, name_key
from ...core.people import may_be_same_person
from ...kg.entities import Profile
from . import words
from .lexicon import Lexicon
from .runs import Token, runs

# "R-Ind." or "Gary, Ind.": only there is a short word a state.
_BEFORE_ABBREVIATED_STATE = re.compile(r"(\b[RDI][-–., ]+|, )$")


@dataclass
class Spot:
    start: int
    end: int
    key: str
    # Those whom the words name outright.
    named: list[Profile]
    # Those who have the words as a surname; empty for a full name.
    bearers: list[Profile]
    title: str | None = None
    # A surname with a given name that the graph does not know: someone else.
    stranger: bool = False
    # The state that follows it, as in "Warren (D-Mass.)".
    home: str | None = None


def spot(text: str, lexicon: Lexicon, is_common_word: Callable[[str], bool]) -> Iterator[Spot]:
    for run in runs(text):
        matches = list(_longest_matches(text, run, lexicon))
        starts = {first for first, _, _ in matches}
        ends = {last: found for _, last, found in matches}
        for first, last, found in matches:
            before = _neighbour(text, run, first - 1, first)
            after = _neighbour(text, run, last + 1, last)
            previous = ends.get(first - 1) if before else None
            if after and (after.key in words.CHANGE_THE_MEANING or after.key in SUFFIXES):
                found.stranger = after.key in SUFFIXES
                if found.stranger and found.bearers:
                    yield found
                continue
            if before and before.key in words.TITLES:
                vice = first > 1 and run[first - 2].key == "vice"
                found.title = f"vice{before.key}" if vice else before.key
            if not found.bearers and found.named[0].type == "person":
                yield found
                continue
            # "Tom Cruz", "Social Democrats", "Deputy Attorney General".
            qualified = bool(
                before
                and not found.title
                and not (previous and previous.named and not previous.bearers)
                and not _is_us(run, first)
                and (
                    _is_initial(text, before)
                    or not (before.key in words.OPENERS or is_common_word(text[before.start : before.end]))
                )
            )
            # "New York Times", "Paul Manafort".
            extended = bool(after and after.key not in words.KEEP_THE_MEANING and last + 1 not in starts)
            if found.named and found.named[0].type != "person":
                if not qualified and _means_itself(text, found, previous, extended):
                    found.bearers = []
                    yield found
            elif not extended and not (after and _is_surname_follower(ends, starts, last)):
                found.stranger = qualified
                yield (before and qualified and _under_nickname(text, run, first, found)) or found


def _under_nickname(text: str, run: list[Token], first: int, found: Spot) -> Spot | None:
    """ "Sen. Christopher Coons" is Chris Coons. Without a title, too many strangers would fit."""
    first -= len(run[first - 1].key) == 1
    if first < 2 or run[first - 2].key not in words.ROLE_BY_TITLE:
        return None
    start = run[first - 1].start
    named = [
        person
        for person in found.bearers
        if may_be_same_person(text[start : found.end], (person.name, *person.aliases))
    ]
    return Spot(start, found.end, found.key, named, [], run[first - 2].key) if named else None


def _is_surname_follower(ends: dict[int, Spot], starts: set[int], last: int) -> bool:
    """In "Scott Brown" or "Ryan Lee" the first word is a given name, though others have it as a surname."""
    following = ends.get(last + 1)
    return last + 1 in starts and following is not None and bool(following.bearers)


def _longest_matches(text: str, run: list[Token], lexicon: Lexicon) -> Iterator[tuple[int, int, Spot]]:
    first = 0
    while first < len(run):
        best, key, core = None, "", ""
        for last in range(first, len(run) if run[first].capitalised else first):
            token = run[last]
            key += token.key
            is_extra = last > first and (len(token.key) == 1 or token.key in SUFFIXES)
            core += "" if is_extra else token.key
            if not (lexicon.could_begin(key) or lexicon.could_begin(core)) or len(key) > len(core) + 8:
                break
            if token.capitalised:
                start, end = run[first].start, token.end
                named = lexicon.named(key) or (lexicon.loosely_named(text[start:end]) if last > first else [])
                bearers = lexicon.surnamed(key)
                if named or bearers:
                    best = (first, last, Spot(start, end, key, named, bearers))
        if best:
            yield best
        first = best[1] + 1 if best else first + 1


def _neighbour(text: str, run: list[Token], index: int, beside: int) -> Token | None:
    """The capitalised word next door. Across a hyphen ("Trump-Russia") names stand apart."""
    if not 0 <= index < len(run) or not run[index].capitalised:
        return None
    return None if text[run[min(index, beside)].end] in "-‐‑" else run[index]


def _is_initial(text: str, token: Token) -> bool:
    """The "A." of "John A. Cruz" is no article."""
    return len(token.key) == 1 and text.startswith(".", token.end)


def _is_us(run: list[Token], first: int) -> bool:
    return [token.key for token in run[max(first - 2, 0) : first]] == ["u", "s"]


def _means_itself(text: str, found: Spot, previous: Spot | None, extended: bool) -> bool:
    entity, written = found.named[0], text[found.start : found.end]
    lead, rest = text[max(found.start - 8, 0) : found.start], text[found.end : found.end + 4]
    # "HUD" is the department, but "Hud" is not.
    is_initials = any(
        name.isupper() and name_key(name) == found.key for name in (entity.name, *entity.aliases)
    )
    if found.key in words.NEVER_ALONE or (is_initials and not written.isupper()):
        return False
    if entity.type == "state" and f"{written}." in entity.aliases and "." not in written:
        return bool(_BEFORE_ABBREVIATED_STATE.search(lead))
    if entity.type == "state":
        # Short keys are abbreviations, which count only as they are spelt: "La." but not "LA".
        return not extended and (len(found.key) > 4 or written.title() == entity.name or "." in written)
    of_a_state = previous and previous.named and previous.named[0].type == "state"
    if entity.type == "office":
        # "Texas Senate", "state Supreme Court" and "House of Commons" are other bodies.
        return not (of_a_state or lead.lower().endswith("state ") or rest == " of ")
    # "Texas Department of Education", "the state Department of Justice".
    return not (entity.type == "organization" and (of_a_state or lead.endswith("state ")))
