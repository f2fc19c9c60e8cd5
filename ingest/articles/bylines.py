"""Authors' names, without what scrapers pick up around them."""

import re
from collections.abc import Iterable

from ...core.names import name_key

_SEPARATOR = re.compile(r"\s*(?:[;|•·\n]|,(?!\s*[JS]r\b)|\s(?:and|&|with|[-–—])\s)\s*", re.I)
_LEADING = re.compile(
    r"^(?:(?:by|written|posted|published|analysis|opinion|commentary|story by|reporting|reported|edited"
    r"|about the author|authors?|more from)\b[:\s]*)+",
    re.I,
)
_JOB = re.compile(
    r"\s*\b(?:(?:senior|chief|political|national|contributing|managing|white house) )*"
    r"(?:staff|contributor|correspondent|columnist|reporter|writer|editor|producer|fellow|special to)\b.*",
    re.I,
)
_BIOGRAPHY = re.compile(
    r"\s+(?:is|was|covers|writes|has|joined|reports|in|for the|of the|on twitter)\s.*|\s*[(@].*", re.I
)
_JUNK = re.compile(
    r"[\d_=<>{}#/:]|\.(?:com|org|net)\b|\b(?:count|avatar|backgroundurl|var|function|class|div"
    r"|img|min read|comments?"
    r"|follow|share|e-?mail|twitter|facebook|subscribe|getty|images?|photos?|view|read more|posts"
    r"|articles|http"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|[ap]\.?m\.?|e[sd]?t)\b",
    re.I,
)
_MONTHS = re.compile(
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?",
    re.I,
)
_INVERTED = re.compile(r"([^\W\d][\w'’-]+), ((?![JS]r\b)[^\W\d][\w'’-]*\.?(?: \w\.?)?)")
MOST_WORDS, MOST_AUTHORS, LONGEST_BYLINE = 5, 30, 2000


def clean_authors(bylines: str | Iterable[object] | None) -> list[str]:
    names: dict[str, str] = {}
    for byline in [bylines] if isinstance(bylines, str) else bylines or ():
        # An RSS author is an address, with the name in brackets.
        text = re.sub(r"^\S+@\S+\s*\((.*)\)$", r"\1", str(byline)[:LONGEST_BYLINE].strip())
        if (inverted := _INVERTED.fullmatch(text)) and not (_JUNK.search(text) or _JOB.search(text)):
            text = f"{inverted[2]} {inverted[1]}"
        for place, part in enumerate(_SEPARATOR.split(text)):
            name = _LEADING.sub("", _BIOGRAPHY.sub("", " ".join(part.split()))).strip(' ,:-"')
            if job := _JOB.search(name):
                # "Ann Lee Staff Writer" has a name in it; ", Senior Media Reporter" after one has not.
                name = name[: job.start()] if place == 0 and " " in name[: job.start()] else ""
            # A lone word after a name is a desk or a place.
            if (place > 0) < len(name.split()) <= MOST_WORDS and not (
                _JUNK.search(name) or _MONTHS.fullmatch(name)
            ):
                names.setdefault(name_key(name), name.title() if name.isupper() and " " in name else name)
    return list(names.values())[:MOST_AUTHORS]
