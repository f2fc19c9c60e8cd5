"""Deciding whom each spotted name means, from the whole article."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date

from ...kg.articles import Article, Mention
from ...kg.entities import Profile
from ..syntax import Sentence
from . import words
from .context import has_other_calling, home_state, is_the_state, named_people, word_at
from .lexicon import Lexicon
from .pronouns import link_pronouns
from .spotter import Spot, spot

# How long before their first term someone is likely to be the one whom a name means.
YEARS_BEFORE_OFFICE, YEARS_BEFORE_OFFICE_BY_SURNAME = 2, 1


def link(article: Article, parsed: list[list[Sentence]], lexicon: Lexicon) -> tuple[list[Mention], list[str]]:
    """The mentions, whose offsets count characters within the paragraph, and the people left unlinked."""
    plain_words = set(article.text.split())

    def is_common_word(word: str) -> bool:
        return word.lower() in plain_words

    spots = [
        (index, found)
        for index, paragraph in enumerate(article.paragraphs)
        for found in _in_context(
            list(spot(paragraph, lexicon, is_common_word)), paragraph, parsed[index], article
        )
    ]
    headline = list(spot(article.title or "", lexicon, is_common_word))
    cast = _Cast([found for _, found in spots], headline, article.date)
    meant = [
        (index, found.start, found.end, entity) for index, found in spots if (entity := cast.meaning(found))
    ]
    people: list[dict[int, Profile]] = [{} for _ in article.paragraphs]
    for index, start, end, entity in meant:
        if entity.type == "person":
            people[index] |= dict.fromkeys(range(start, end), entity)
    meant += [(index, word.start, word.end, person) for index, word, person in link_pronouns(parsed, people)]
    mentions = [
        Mention(
            text=article.paragraphs[index][start:end],
            paragraph=index,
            start=start,
            end=end,
            entity=entity.ref,
        )
        for index, start, end, entity in sorted(meant, key=lambda found: found[:2])
    ]
    strangers = (
        article.paragraphs[index][start:end]
        for index, sentences in enumerate(parsed)
        for start, end in named_people(sentences)
        if end - 1 not in people[index] and start not in people[index]
    )
    return mentions, list(dict.fromkeys(strangers))


def _in_context(spots: list[Spot], text: str, sentences: list[Sentence], article: Article) -> Iterator[Spot]:
    for previous, found, following in zip([None, *spots], spots, [*spots[1:], None], strict=False):
        kind = found.named[0].type if found.named else "person"
        if kind == "state" and not is_the_state(text, found, previous, article.text):
            continue
        if kind == "person":
            found.home = home_state(text, found, following)
            if (
                found.named
                and not found.bearers
                and has_other_calling(word_at(sentences, found.end - 1), found.named[0])
            ):
                found.stranger = True
        yield found


class _Cast:
    """Who an article has introduced, by full name or by title and surname."""

    def __init__(self, spots: list[Spot], headline: list[Spot], day: date | None) -> None:
        self._day = day and day.isoformat()
        self._states = {
            found.named[0].name for found in spots if found.named and found.named[0].type == "state"
        }
        # Every word of a headline may have a capital, so it cannot show a stranger.
        self._strangers = {found.key for found in spots if found.stranger}
        # One who is called an economist once is that economist throughout.
        self._others = {
            person.id for found in spots if found.stranger and not found.bearers for person in found.named
        }
        self._introduced: set[str] = set()
        for found in sorted([*headline, *spots], key=lambda found: bool(found.bearers)):
            if (not found.bearers or found.home or found.title in words.ROLE_BY_TITLE) and (
                entity := self.meaning(found)
            ):
                self._introduced.add(entity.id)

    def meaning(self, found: Spot) -> Profile | None:
        if found.stranger:
            return None
        if not found.bearers:
            role = words.ROLE_BY_TITLE.get(found.title or "")
            people = [
                person
                for person in found.named
                if self._may_be(person, found) and (role or person.id not in self._others)
            ]
            tests = (
                lambda person: found.home in person.states,
                lambda person: role in person.roles,
                self._is_introduced,
            )
            return self._narrow(people, *tests, self._is_local, self._is_in_office)
        # "Trump" is an alias of one Trump, who is the default.
        default = found.named[0] if len(found.named) == 1 else None
        introduced = list(filter(self._is_introduced, found.bearers))
        if role := words.ROLE_BY_TITLE.get(found.title or ""):
            holders = [
                person for person in found.bearers if role in person.roles and self._may_be(person, found)
            ]
            if found.key in self._strangers and default not in holders:
                holders = list(filter(self._is_introduced, holders))
            return self._narrow(holders, self._is_introduced, lambda person: self._is_in_office(person, role))
        if at_home := [
            person for person in found.bearers if found.home in person.states and self._is_in_office(person)
        ]:
            return self._narrow(at_home, self._is_introduced)
        if found.title in words.WOMENS_TITLES and default and len(found.bearers) > 1:
            return self._narrow([person for person in introduced if person is not default])
        if default in introduced:
            return default
        if found.key in self._strangers:
            return None
        if default:
            return None if introduced else default
        return self._narrow(introduced)

    def _may_be(self, person: Profile, found: Spot) -> bool:
        """Not if they are from another state, or, without a full name, if they held no office until years
        later.
        """
        if (
            found.home
            and person.states
            and found.home not in person.states
            and found.title in words.ROLE_BY_TITLE
        ):
            return False
        starts = [term.start or "" for term in person.terms]
        years = YEARS_BEFORE_OFFICE_BY_SURNAME if found.bearers else YEARS_BEFORE_OFFICE
        is_too_early = self._day and starts and min(starts)[:4] > str(int(self._day[:4]) + years)
        return (
            not is_too_early
            or self._is_introduced(person)
            or (
                not found.bearers
                and (
                    self._is_local(person)
                    or len(person.roles) != 1
                    or person.roles[0] not in ("congressperson", "senator")
                )
            )
        )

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
