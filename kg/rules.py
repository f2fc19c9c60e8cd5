"""What makes a fact well formed. Edits, imports and `status` all ask here."""

from datetime import date
from functools import lru_cache

from ..core.errors import InvalidInputError
from .datasets import Fact
from .schema import Schema


def fact_problems(schema: Schema, fact: Fact, head_kind: str, tail_kind: str) -> dict[str, str]:
    """By field; empty for a sound fact."""
    relation = schema.relations.get(fact.relation)
    if relation is None:
        return {"relation": f"{fact.relation!r} is not in the schema"}
    problems = {}
    for side, kind, allowed in (("head", head_kind, relation.head), ("tail", tail_kind, relation.tail)):
        if kind not in allowed:
            problems[side] = f"the {side} of {fact.relation} must be {a_kind(*allowed)}, not {a_kind(kind)}"
    if fact.head == fact.tail:
        problems.setdefault("tail", "it is the same entity as the head")
    if fact.start or fact.end or fact.known_until:
        problems |= _date_problems(fact)
    if fact.score is not None and (problem := _score_problem(schema, fact)):
        problems["score"] = problem
    return problems


def a_kind(*kinds: str) -> str:
    return f"{'an' if kinds[0][0] in 'aeiou' else 'a'} {' or '.join(kinds)}"


@lru_cache(maxsize=1 << 16)
def is_iso_date(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def _date_problems(fact: Fact) -> dict[str, str]:
    days = {"start": fact.start, "end": fact.end, "known_until": fact.known_until}
    problems = {name: f"{day!r} is not a date" for name, day in days.items() if day and not is_iso_date(day)}
    if not problems and fact.start and fact.end and fact.end < fact.start:
        problems["end"] = f"{fact.end} is before the start, {fact.start}"
    return problems


def _score_problem(schema: Schema, fact: Fact) -> str | None:
    if not isinstance(fact.score, int | float):
        return f"{fact.score!r} is not a number"
    if schema.relations[fact.relation].min_score is None:
        return f"{fact.relation} takes no score"
    try:
        band = schema.relation_for_score(fact.score)
    except InvalidInputError as error:
        return error.details["errors"][0]["message"]
    return None if band == fact.relation else f"a score of {fact.score:g} is {band}, not {fact.relation}"
