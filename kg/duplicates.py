"""Finding entities that are probably the same one. Each pair goes to the review queue; nothing is merged."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import combinations, product

from rapidfuzz.distance import OSA

from ..core.names import PersonName, name_key
from ..core.people import may_be_same_person
from .datasets import Entity, are_told_apart
from .editing.draft import OUTSIDE, Draft, drafting
from .editing.edits import Merge
from .entities import profiles
from .graph import Graph
from .review import Suggestion, propose

PROPOSER = "duplicate finder"
# Shorter names that differ by a letter are mostly different names.
SHORTEST_TYPO = 7
# A group this large shares something common, and its pairs would flood the queue.
LARGEST_GROUP = 200


def suggest_duplicates(graph: Graph) -> int:
    """Look through the whole graph, and say how many pairs joined the queue."""

    def work(draft: Draft) -> int:
        draft.load_all_entities()
        draft.commit(OUTSIDE, "outside")
        return propose_duplicates(draft, draft.entities.current)

    return drafting(graph, work)


def propose_duplicates(draft: Draft, among: Collection[str]) -> int:
    """Pairs with at least one entity `among` these. The draft must hold every entity, and be written."""
    entities = {id: state.entity(draft.schema) for id, state in draft.entities.current.items()}

    def listed_apart(one: str, other: str) -> bool:
        """By one data set, each under outside ids of its own."""
        ids = [set(entities[id].external_ids) for id in (one, other)]
        is_shared = not set(draft.notes_on(one).datasets).isdisjoint(draft.notes_on(other).datasets)
        return is_shared and all(ids) and ids[0].isdisjoint(ids[1])

    pairs = [
        (entities[one], entities[other], reason)
        for one, other in _likely_pairs(entities, among)
        if (reason := _likeness(entities[one], entities[other])) and not listed_apart(one, other)
    ]
    ids = list({entity.id for pair in pairs for entity in pair[:2]})
    known = {profile.id: profile for profile in profiles(draft.transaction, ids)}

    def standing(entity: Entity) -> tuple[bool, int, int, int]:
        is_established = entity.id not in among
        return is_established, len(entity.external_ids), len(known[entity.id].description), -len(entity.id)

    suggestions = []
    for one, other, reason in pairs:
        states = [set(known[entity.id].states) for entity in (one, other)]
        if (
            all(states)
            and states[0].isdisjoint(states[1])
            and set(one.external_ids).isdisjoint(other.external_ids)
        ):
            continue
        old, new = sorted((one, other), key=standing)
        details = (f"{entity.name} ({known[entity.id].description})" for entity in (old, new))
        suggestions.append(
            Suggestion(
                "duplicate",
                # A verdict on either's earlier selves holds for it too.
                [sorted(pair) for pair in product((old.id, *old.former_ids), (new.id, *new.former_ids))],
                f"merge {old.name} ({old.id}) into {new.name} ({new.id})",
                f"{reason}: {' and '.join(details)}",
                [Merge(entity=old.id, into=new.id)],
                [old.id, new.id],
            )
        )
    return propose(draft.transaction, suggestions, PROPOSER)


def _likely_pairs(entities: dict[str, Entity], among: Collection[str]) -> list[tuple[str, str]]:
    groups: dict[tuple[str, str], set[str]] = defaultdict(set)
    for entity in entities.values():
        for clue in _clues(entity):
            groups[entity.type, clue].add(entity.id)
    return sorted(
        {
            (one, other)
            for group in groups.values()
            if 1 < len(group) <= LARGEST_GROUP
            for one, other in combinations(sorted(group), 2)
            if one in among or other in among
        }
    )


def _clues(entity: Entity) -> Iterator[str]:
    """Two entities are compared only if they share one of these."""
    yield from entity.external_ids
    for name in (entity.name, *entity.aliases):
        yield name_key(name) or name
        if entity.type == "person" and len(core := PersonName.parse(name).core) > 1:
            yield from (core[-1], "".join(core[1:][-2:]))
    if _may_be_mistyped(key := name_key(entity.name)):
        # Names one slip apart become equal when each drops the right letter.
        yield from (key[:index] + key[index + 1 :] for index in range(len(key)))


def _likeness(one: Entity, other: Entity) -> str | None:
    if shared := set(one.external_ids) & set(other.external_ids):
        return f"Both have the id {min(shared)}"
    if are_told_apart(one.external_ids, other.external_ids):
        return None
    keys = {name_key(name) or name for name in (other.name, *other.aliases)}
    if same := [name for name in (one.name, *one.aliases) if (name_key(name) or name) in keys]:
        return f"Both are called {same[0]}"
    spellings = name_key(one.name), name_key(other.name)
    if all(map(_may_be_mistyped, spellings)) and OSA.distance(*spellings) == 1:
        return "The names differ by one letter"
    if one.type == "person" and any(
        may_be_same_person(a.name, (b.name, *b.aliases)) for a, b in ((one, other), (other, one))
    ):
        return "The names are forms of one name"
    return None


def _may_be_mistyped(key: str) -> bool:
    # The 117th Congress is no slip for the 118th.
    return len(key) >= SHORTEST_TYPO and not re.search(r"\d", key)
