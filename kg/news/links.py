"""Tying tuples to the entities that their paragraph mentions."""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic_core import to_json

from .claims import Claim

# The entity's id, the words, their start and end, and True where an analyst set it.
MentionRow = tuple[str, str, int, int, bool | None]


def links_of(
    participants: Iterable[Sequence[Any]], mentions: Sequence[MentionRow]
) -> list[tuple[str, str, bool]]:
    """By the word that heads the phrase, so that "Pelosi's aide said" is not something that Pelosi did."""
    found = {
        (role, entity): acts
        for role, offset, acts in participants
        for entity, _, start, end, _ in mentions
        if start <= offset < end
    }
    return [(role, entity, acts) for (role, entity), acts in found.items()]


def tuple_row(number: int, claim: Claim, mentions: Sequence[MentionRow]) -> tuple[dict[str, Any], list[Any]]:
    properties = dict(zip(Claim._fields[:12], claim, strict=False))
    properties |= {"number": number, "sentence_start": claim.sentence[0], "sentence_end": claim.sentence[1]}
    properties["parse"] = to_json((claim.participants, claim.chunks)).decode()
    return properties, links_of(claim.participants, mentions) if mentions else []


def tuple_id(article: str, paragraph: int, number: int) -> str:
    return f"{article}~{paragraph}~{number}"
