"""Comparing two accounts of when one thing was true."""

from datetime import date, timedelta
from typing import Any

from ..datasets import Fact, split_sources
from ..rules import is_iso_date

FIRST, LAST = date.min.isoformat(), date.max.isoformat()
# Sources record one term a few days apart: the vote, the oath, the first day at work.
SAME_STRETCH = timedelta(days=31)


def is_undated(fact: Fact) -> bool:
    return not (fact.start or fact.end)


def same_stretch(incoming: Fact, known: Fact) -> bool:
    """Whether an incoming fact may be another account of a known one of the same triple."""
    if is_undated(incoming) or is_undated(known):
        return is_undated(incoming)
    return incoming.start == known.start or _overlap(incoming, _reach(incoming), known, _reach(known))


def is_same_score(incoming: Fact, known: Fact) -> bool:
    """True too where neither has one. Two groups may give one number by chance."""
    if incoming.score is None:
        return known.score is None or is_undated(incoming)
    return incoming.score == known.score and _share_source(incoming, known)


def restates(incoming: Fact, vetoed: Fact, corrected: bool) -> bool:
    """Whether an incoming fact would bring back, under other dates, what an analyst took out."""
    if None not in (incoming.score, vetoed.score) and not _share_source(incoming, vetoed):
        return (incoming.start, incoming.end, incoming.score) == (vetoed.start, vetoed.end, vetoed.score)
    if is_undated(incoming) or incoming.start == vetoed.start:
        return True
    # One who corrects the dates of a term says nothing of other terms.
    return not corrected and _overlap(incoming, incoming.end or LAST, vetoed, vetoed.end or LAST)


def news(incoming: Fact, known: Fact) -> tuple[dict[str, Any], dict[str, Any]]:
    """The dates that the incoming account adds to the known one, and those on which it contradicts it.

    An end that lies past `known_until` was never vouched for, so a source that knows more may settle it.
    """
    added, disputed = {}, {}
    if is_undated(incoming):
        return added, disputed
    if _is_well_after(known.start or FIRST, incoming.start or LAST):
        disputed["start"] = incoming.start
    ending = {"end": incoming.end, "known_until": incoming.known_until}
    if known.known_until and known.known_until < (known.end or LAST):
        vouched = incoming.known_until or incoming.end or FIRST
        if vouched > known.known_until or (vouched == known.known_until and not incoming.known_until):
            keeps_bound = known.end and not incoming.end and vouched <= known.end
            added = {"known_until": vouched} if keeps_bound else ending
    elif (known.end and _is_well_after(incoming.known_until or incoming.end or LAST, known.end)) or (
        not known.end and incoming.end and not incoming.known_until
    ):
        disputed |= ending
    return added, disputed


def _share_source(one: Fact, other: Fact) -> bool:
    return not set(split_sources(one.source)).isdisjoint(split_sources(other.source))


def _reach(fact: Fact) -> str:
    return fact.end or fact.known_until or LAST


def _overlap(one: Fact, one_end: str, other: Fact, other_end: str) -> bool:
    # Terms that share only the day of the handover do not overlap.
    return (one.start or FIRST) < other_end and (other.start or FIRST) < one_end


def _is_well_after(day: str, other: str) -> bool:
    return (
        is_iso_date(day)
        and is_iso_date(other)
        and date.fromisoformat(day) - date.fromisoformat(other) > SAME_STRETCH
    )
