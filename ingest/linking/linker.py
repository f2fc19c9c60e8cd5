"""Deciding whom each spotted name means, from the whole article."""

from collections.abc import Callable, Iterable
from datetime import date
from threading import Lock

from ...kg.articles import Article, Mention
from ...kg.entities import Profile, profile_of, profile_rows
from ...kg.graph import Graph
from . import words
from .lexicon import Lexicon
from .spotter import Spot, spot


def link(article: Article, lexicon: Lexicon) -> list[Mention]:
    """Offsets count characters within the paragraph."""
    plain_words = set(article.text.split())

    def is_common_word(word: str) -> bool:
        return word.lower() in plain_words

    spots = [
        (index, found)
        for index, paragraph in enumerate(article.paragraphs)
        for found in spot(paragraph, lexicon, is_common_word)
    ]
    headline = list(spot(article.title or "", lexicon, is_common_word))
    cast = _Cast([found for _, found in spots], headline, article.date)
    return [
        Mention(
            text=article.paragraphs[index][found.start : found.end],
            paragraph=index,
            start=found.start,
            end=found.end,
            entity=entity.ref,
        )
        for index, found in spots
        if (entity := cast.meaning(found))
    ]


class _Cast:
    """Who an article has introduced, by full name or by title and surname."""

    def __init__(self, spots: list[Spot], headline: list[Spot], day: date | None) -> None:
        self._day = day and day.isoformat()
        self._states = {
            found.named[0].name for found in spots if found.named and found.named[0].type == "state"
        }
        # Every word of a headline may have a capital, so it cannot show a stranger.
        self._strangers = {found.key for found in spots if found.stranger}
        self._introduced: set[str] = set()
        for found in sorted([*headline, *spots], key=lambda found: bool(found.bearers)):
            if (not found.bearers or found.title in words.ROLE_BY_TITLE) and (entity := self.meaning(found)):
                self._introduced.add(entity.id)

    def meaning(self, found: Spot) -> Profile | None:
        if found.stranger:
            return None
        if not found.bearers:
            return self._narrow(found.named, self._is_introduced, self._is_local, self._is_in_office)
        # "Trump" is an alias of one Trump, who is the default.
        default = found.named[0] if len(found.named) == 1 else None
        introduced = list(filter(self._is_introduced, found.bearers))
        if role := words.ROLE_BY_TITLE.get(found.title or ""):
            holders = [person for person in found.bearers if role in person.roles]
            if found.key in self._strangers and default not in holders:
                holders = list(filter(self._is_introduced, holders))
            return self._narrow(holders, self._is_introduced, lambda person: self._is_in_office(person, role))
        if found.title in words.WOMENS_TITLES and default and len(found.bearers) > 1:
            return self._narrow([person for person in introduced if person is not default])
        if default in introduced:
            return default
        if found.key in self._strangers:
            return None
        if default:
            return None if introduced else default
        return self._narrow(introduced)

    def _is_introduced(self, person: Profile) -> bool:
        return person.id in self._introduced

    def _is_local(self, person: Profile) -> bool:
        return not self._states.isdisjoint(person.states)

    def _is_in_office(self, person: Profile, role: str | None = None) -> bool:
        day = self._day
        return day is not None and any(
            term.start and term.start <= day <= (term.end or day)
            for term in person.terms
            if role in (None, term.role)
        )

    @staticmethod
    def _narrow(people: Iterable[Profile], *tests: Callable[[Profile], bool]) -> Profile | None:
        """The one who is left, where each test in turn keeps those who pass it, if any do."""
        left = list(people)
        for test in tests:
            left = list(filter(test, left)) or left
        return left[0] if len(left) == 1 else None


class LiveLexicon:
    """The graph's names as they are now, indexed again only when they have changed."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._lock = graph, Lock()
        self._rows, self._lexicon = [], Lexicon([])

    def current(self) -> Lexicon:
        rows = profile_rows(self._graph)
        with self._lock:
            if rows != self._rows:
                self._rows, self._lexicon = rows, Lexicon(profile_of(self._graph, row) for row in rows)
            return self._lexicon
