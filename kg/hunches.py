"""A model's guesses about facts, checked against the graph as it now is."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pydantic import Field

from ..core.records import Record
from .datasets import Fact
from .editing.draft import Draft, drafting
from .editing.edits import AddTriple, RetractTriple
from .entities import EntityRef
from .graph import Graph
from .review import Suggestion, propose, was_rejected

GUESSES_AT_ONCE = 200


class Guess(NamedTuple):
    head: str
    relation: str
    tail: str
    weight: float


class Missing(Record):
    head: EntityRef
    relation: str
    tail: EntityRef
    score: float = Field(
        description="From 0 to 1. It orders the suggestions, and is no calibrated probability."
    )


class Suggestions(Record):
    entity: EntityRef
    run: str | None
    suggestions: list[Missing]
    note: str | None = None


def still_missing(graph: Graph, guesses: Sequence[Guess], limit: int) -> list[Missing]:
    def work(draft: Draft) -> list[Missing]:
        return [
            Missing(head=draft.ref(head), relation=relation, tail=draft.ref(tail), score=weight)
            for head, relation, tail, weight in islice(_open(draft, guesses), limit)
        ]

    return drafting(graph, work)


def propose_hunches(
    graph: Graph, missing: Sequence[Guess], suspects: Sequence[Guess], most: int, by: str
) -> int:
    """A missing fact is proposed only where its head has none like it, such as no party at all."""

    def work(draft: Draft) -> int:
        gaps = (guess for guess in _open(draft, missing) if _fills_a_gap(draft, guess))
        draft.load_facts(guess.head for guess in suspects)
        standing = (guess for guess in suspects if _facts_of(draft, guess))
        found = [_to_add(draft, guess, by) for guess in islice(gaps, most)]
        return propose(
            draft.transaction, found + [_to_retract(draft, one) for one in islice(standing, most)], by
        )

    return drafting(graph, work)


def _open(draft: Draft, guesses: Sequence[Guess]) -> Iterator[Guess]:
    """Those that fit the schema, and that nobody has added, retracted or rejected."""
    for start in range(0, len(guesses), GUESSES_AT_ONCE):
        part = guesses[start : start + GUESSES_AT_ONCE]
        draft.load_facts(guess.head for guess in part)
        draft.load_entities(guess.tail for guess in part)
        rejections = was_rejected(draft.transaction, "fact", [_key(guess) for guess in part])
        for guess, is_rejected in zip(part, rejections, strict=True):
            ends, vetoes = (
                draft.schema.relations.get(guess.relation),
                draft.vetoes.by_head[guess.head].values(),
            )
            if (
                ends
                and all(map(draft.entities.get, (guess.head, guess.tail)))
                and (draft.kind(guess.head) in ends.head and draft.kind(guess.tail) in ends.tail)
                and not (is_rejected or _facts_of(draft, guess))
                and not any((veto.type.lower(), veto.tail) == guess[1:3] for veto in vetoes)
            ):
                yield guess


def _fills_a_gap(draft: Draft, guess: Guess) -> bool:
    facts, kind = draft.facts.by_head[guess.head].values(), draft.kind(guess.tail)
    return all(draft.kind(state.tail) != kind for state in facts)


def _facts_of(draft: Draft, guess: Guess) -> list[str]:
    facts = draft.facts.by_head[guess.head].items()
    return [id for id, state in facts if (state.type.lower(), state.tail) == guess[1:3]]


def _key(guess: Guess) -> list[str]:
    return ["guess", guess.head, guess.relation, guess.tail]


def _to_add(draft: Draft, guess: Guess, by: str) -> Suggestion:
    fact = Fact(guess.head, guess.relation, guess.tail, source=f"Suggested by {by}")
    reason = f"The graph ties it to no {draft.kind(guess.tail)}, and entities like it have this fact."
    summary = f"add {draft.describe(fact)}"
    return Suggestion("fact", [_key(guess)], summary, reason, [AddTriple.of(fact)], [guess.head, guess.tail])


def _to_retract(draft: Draft, guess: Guess) -> Suggestion:
    summary = f"retract {draft.describe(Fact(guess.head, guess.relation, guess.tail))}"
    reason = (
        f"It fits the rest of the graph badly (doubt {guess.weight:.2f}). So do rare truths: check its "
        "source."
    )
    edits = [RetractTriple(id=id) for id in _facts_of(draft, guess)]
    return Suggestion("suspect", [_key(guess)], summary, reason, [*edits], [guess.head, guess.tail])
