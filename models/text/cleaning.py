"""Taking out what tells the publisher rather than the politics. A change here invalidates trained runs."""

import re
import unicodedata
from functools import cache

from ...kg.news.outlets import seeded_names

MASK = "News"
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛′", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("—―", " - ")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", "")
)
_DASHES = re.compile(r"-{2,}")
_BOILERPLATE = re.compile(
    r"^\W*(?:advertisement|copyright|©|sign up|subscribe|read more|related|click here|follow (?:us|me|him"
    r"|her|the|@)|watch:|more:|also read|see also|enlarge this image|image (?:copyright|caption)"
    r"|media (?:playback|caption)|file(?: photo)? ?[:-]|photo(?:graph)?s?\b|contributing:"
    r"|(?:additional )?reporting by|editor's note)|contributed (?:reporting|to this)|all rights reserved"
    r"|can be reached at|\bfollow \S+(?: \S+)? on twitter|(?:our|daily|free) newsletter|your inbox"
    r"|getty images|ap photo|opinions expressed|originally published",
    re.I,
)
# A longer paragraph is prose that some boilerplate has run into.
LONGEST_BOILERPLATE = 400
# Menus, headings and credits are short and end in no full stop.
SHORTEST_UNFINISHED = 60
_DATELINE = re.compile(
    r"^(?:[A-Z][\w.,' /-]{0,40})?\([A-Z][\w. -]{1,30}\)(?: ?- ?| (?=[A-Z\"]))"
    r"|^[A-Z][A-Z.' -]{2,30}(?:, [A-Z][\w. ]{1,20})? - |^Story highlights "
)
_ADDRESS = re.compile(r"(?:https?://|pic\.twitter\.com/|www\.)\S+")
_SHORT_NAMES = (
    "ABC", "AP", "AFP", "BBC", "Breitbart", "CBS", "CNN", "FOX", "Fox", "Fox News", "FoxNews", "NBC",
    "NBC News", "MSNBC", "NPR", "New York Times", "The Hill", "The Monitor", "The Post", "The Times",
    "USA Today", "WSJ", "Wall Street Journal",
)  # fmt: skip
# Outlets whose names more often mean something else.
_ORDINARY_WORDS = {
    "Atlantic",
    "BET",
    "Bloomberg",
    "Foreign Policy",
    "Hill",
    "Nation",
    "Reason",
    "Root",
    "Vice",
    "Week",
}


def normalized(text: str) -> str:
    """Equal for texts that differ only in how an editor or a keyboard sets quotes, dashes and spaces."""
    text = text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))
    return " ".join((_DASHES.sub(" - ", text) if "--" in text else text).split())


def cleaned(paragraph: str) -> str:
    """A normalized paragraph without its dateline, addresses and outlets' names. Boilerplate becomes ""."""
    if len(paragraph) < SHORTEST_UNFINISHED and not paragraph.rstrip("\"')").endswith((".", "?", "!")):
        return ""
    if len(paragraph) <= LONGEST_BOILERPLATE and _BOILERPLATE.search(paragraph):
        return ""
    return without_outlets(_DATELINE.sub("", paragraph))


def without_outlets(text: str) -> str:
    return _outlet_names().sub(MASK, _ADDRESS.sub("", text)).strip()


@cache
def _outlet_names() -> re.Pattern[str]:
    bare = {name.removeprefix("The ") for name in seeded_names()} - _ORDINARY_WORDS
    names = {spelling for name in (*bare, *_SHORT_NAMES) for spelling in (name, name.upper())}
    longest_first = "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))
    return re.compile(rf"\b(?=[A-Z])(?:The )?(?:{longest_first})(?:\.com)?\b")
