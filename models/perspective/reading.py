"""An article as every member sees it. Training, serving and the search for evidence all start here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from ...core.records import digest
from ...kg.standings import PARTY, Surroundings, Tie
from ...kg.subgraphs import Deed, Subgraph
from ..options import PerspectiveOptions, ReaderOptions
from ..text.cleaning import cleaned, normalized, without_outlets
from ..text.excerpt import excerpt

# What is read of an article at all. They bound the search for evidence, which scores it once for each part.
MAX_PARAGRAPHS, MAX_CHARACTERS = 200, 60_000
DEFAULT_WORDS = 1000


class Passage(NamedTuple):
    number: int
    # As the publisher set it, unless outlets are stripped everywhere.
    text: str
    # Without outlets' names; empty if it is boilerplate.
    plain: str
    # The part of `plain` that the encoder reads; empty past its limit.
    opening: str
    entities: Sequence[str] = ()
    deeds: Sequence[Deed] = ()


class Trait(NamedTuple):
    """A party, office or score. `fact` is None where the entity is the party itself."""

    key: str
    fact: Tie | None

    @property
    def is_party(self) -> bool:
        return self.key.startswith(f"{PARTY}:")


@dataclass(frozen=True, slots=True)
class Reading:
    id: str
    title: Passage
    passages: list[Passage]
    traits: dict[str, list[Trait]]
    creators: Sequence[str] = ()
    topic: str | None = None
    # Its publisher and its outlet, which choose a calibration and are never scored.
    origins: Sequence[str] = ()
    # For BERTGraph, whose tuples point into the text as it was written.
    subgraph: Subgraph | None = None

    @property
    def parts(self) -> list[Passage]:
        return [self.title, *self.passages]

    @property
    def openings(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.opening]

    @property
    def heading(self) -> str:
        """Without a title the lead paragraph stands in."""
        return self.title.opening or next((passage.opening for passage in self.openings), "")


def read(subgraph: Subgraph, around: Mapping[str, Surroundings], options: ReaderOptions) -> Reading:
    paragraphs, room = [], MAX_CHARACTERS
    for paragraph in subgraph.paragraphs[:MAX_PARAGRAPHS]:
        if room > 0:
            paragraphs.append(paragraph._replace(text=normalized(paragraph.text[:room])))
            room -= len(paragraph.text)
    texts, title = [paragraph.text for paragraph in paragraphs], normalized(subgraph.title or "")
    plain, plain_title = texts, title
    if options.clean or options.strip_outlets:
        plain, plain_title = list(map(cleaned, texts)), without_outlets(title)
        # Verse and transcripts can look like boilerplate throughout.
        plain = plain if any(plain) else list(map(without_outlets, texts))
    if options.strip_outlets:
        texts, title = plain, plain_title
    openings = excerpt(plain, options.max_words or DEFAULT_WORDS)
    passages = [
        Passage(
            paragraph.number, text, clean, opening, *((paragraph.entities, paragraph.deeds) if clean else ())
        )
        for paragraph, text, clean, opening in zip_longest(paragraphs, texts, plain, openings, fillvalue="")
        if not isinstance(paragraph, str)
    ]
    traits = {}
    if isinstance(options, PerspectiveOptions):
        if options.keep_mentions < 1:
            passages = [_thinned(passage, options) for passage in passages]
        if options.facts and not options.graph:
            traits = {
                entity: _traits(entity, around[entity], subgraph.date, options)
                for entity in sorted({entity for passage in passages for entity in passage.entities})
                if entity in around
            }
    return Reading(
        subgraph.id,
        Passage(-1, title, plain_title, plain_title),
        passages,
        traits,
        subgraph.creators,
        subgraph.topic,
        [name for name in (subgraph.publisher, subgraph.outlet) if name],
        subgraph,
    )


def is_kept(share: float, seed: int, *item: str) -> bool:
    """By hash, so that a thinned graph is the same in training and in use."""
    return share >= 1 or int(digest(seed, *item)[:8], 16) < share * 2**32


def without_entities(passage: Passage, gone: set[str]) -> Passage:
    return passage._replace(
        entities=[entity for entity in passage.entities if entity not in gone],
        deeds=[deed for deed in passage.deeds if deed.entity not in gone],
    )


def trait_key(tie: Tie) -> str:
    return f"{PARTY if tie.tail_kind == PARTY else tie.relation}:{tie.tail}"


def _traits(entity: str, around: Surroundings, day: str | None, options: PerspectiveOptions) -> list[Trait]:
    if around.kind == PARTY:
        return [Trait(f"{PARTY}:{entity}", None)]
    ties = (
        tie
        for tie in around.standing(day)
        if is_kept(options.keep_triples, options.seed, entity, tie.relation, tie.tail)
    )
    return list({trait_key(tie): Trait(trait_key(tie), tie) for tie in ties}.values())


def _thinned(passage: Passage, options: PerspectiveOptions) -> Passage:
    share, seed = options.keep_mentions, options.seed
    return without_entities(
        passage, {entity for entity in passage.entities if not is_kept(share, seed, passage.text, entity)}
    )
