"""Holding facts out, and ranking them among all the facts that could stand in their place."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from ...core.records import digest
from ...kg.subgraphs import Triple

HELD_OUT_ONE_IN = 10
# Fewer than this say nothing about a ranking.
MIN_HELD_OUT = 20
# Ranking a fact scores it against every entity, so a large graph is judged on a sample.
MAX_HELD_OUT = 5000
SCORES_AT_ONCE = 4_000_000

# From triples, and whether their heads are asked for, to a score for every entity.
Logits = Callable[[Tensor, bool], Tensor]


def mark_of(triple: Triple, salt: str = "") -> int:
    return int(digest(salt, *triple)[:15], 16)


def hold_out(
    triples: Sequence[Triple], salt: str = "", most: int = MAX_HELD_OUT
) -> tuple[list[Triple], list[Triple]]:
    """About a tenth, by hash, so that a fact stays on its side as the graph grows.

    A fact is held out only if training still sees its entities and its relation.
    """
    marks = {triple: mark_of(triple, salt) for triple in triples}
    drawn = {triple for triple, mark in marks.items() if mark % HELD_OUT_ONE_IN == 0}
    kept = [triple for triple in marks if triple not in drawn]
    entities = {entity for head, _, tail in kept for entity in (head, tail)}
    relations = {relation for _, relation, _ in kept}
    rankable = (triple for triple in drawn if {triple[0], triple[2]} <= entities and triple[1] in relations)
    held_out = sorted(rankable, key=marks.__getitem__)[:most]
    return sorted(marks.keys() - held_out), held_out


class Ranker:
    """Filtered: other true answers do not count against a fact. A tie counts as half."""

    def __init__(self, known: Tensor, entities: int) -> None:
        self._entities = entities
        self._answers: dict[tuple[bool, int, int], list[int]] = defaultdict(list)
        for head, relation, tail in known.tolist():
            self._answers[True, relation, tail].append(head)
            self._answers[False, relation, head].append(tail)

    @torch.no_grad()
    def ranks(self, logits: Logits, triples: Tensor) -> Tensor:
        """[triples, 2]: of the head, and of the tail."""
        batches = triples.split(max(1, SCORES_AT_ONCE // self._entities))
        return torch.cat(
            [
                torch.stack([self._ranks(logits, batch, side) for side in (True, False)], dim=1)
                for batch in batches
            ]
        )

    def _ranks(self, logits: Logits, triples: Tensor, for_head: bool) -> Tensor:
        scores = logits(triples, for_head).float().cpu().nan_to_num()
        own = scores.gather(1, triples[:, [0 if for_head else 2]])
        table = scores.numpy()
        for row, (head, relation, tail) in enumerate(triples.tolist()):
            table[row, self._answers[for_head, relation, tail if for_head else head]] = -torch.inf
        return 1 + (scores > own).sum(1) + (scores == own).sum(1) / 2


def by_frequency(triples: Tensor, entities: int) -> Logits:
    """The baseline: whichever entities are most often at that end of the relation."""
    counts = torch.zeros(2, int(triples[:, 1].max()) + 1, entities)
    for side, column in enumerate((2, 0)):
        counts[side].index_put_(
            (triples[:, 1], triples[:, column]), torch.ones(len(triples)), accumulate=True
        )
    return lambda asked, for_head: counts[int(for_head)][asked[:, 1]]


def metrics_of(ranks: Tensor) -> dict[str, float]:
    shares = {"mrr": 1 / ranks} | {f"hits_at_{k}": (ranks <= k).float() for k in (1, 3, 10)}
    return {name: round(float(values.mean()), 4) for name, values in shares.items()}
