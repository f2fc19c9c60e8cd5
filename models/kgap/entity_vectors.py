"""The entity vectors that a run pins, and vectors for the entities that came after it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...kg.standings import Surroundings
from ...kg.subgraphs import Triple


@dataclass(frozen=True)
class EntityVectors:
    ids: list[str]
    vectors: np.ndarray
    relations: list[str]
    # For each relation, the mean step from a fact's tail to its head.
    steps: np.ndarray

    @classmethod
    def of(cls, ids: list[str], vectors: np.ndarray, triples: Sequence[Triple]) -> EntityVectors:
        rows, ends = {entity: row for row, entity in enumerate(ids)}, defaultdict(list)
        for head, relation, tail in triples:
            ends[relation].append((rows[head], rows[tail]))
        # Counting first keeps a million facts from taking a million vectors of memory.
        steps = [
            np.subtract(*(np.bincount(side, minlength=len(ids)) for side in np.array(pairs).T))
            @ vectors
            / len(pairs)
            for pairs in ends.values()
        ]
        steps = np.array(steps, np.float16).reshape(len(ends), vectors.shape[1])
        return cls(ids, vectors.astype(np.float16), list(ends), steps)

    @cached_property
    def rows(self) -> dict[str, int]:
        return {entity: row for row, entity in enumerate(self.ids)}

    def among(self, around: Mapping[str, Surroundings]) -> EntityVectors:
        """For just these entities.

        A new one is placed a typical step away from each of its known neighbours.
        """
        found = {entity: self._vector(entity, near) for entity, near in around.items()}
        found = {entity: vector for entity, vector in found.items() if vector is not None}
        vectors = np.array(list(found.values()), np.float16).reshape(len(found), self.vectors.shape[1])
        return replace(self, ids=list(found), vectors=vectors)

    def _vector(self, entity: str, near: Surroundings) -> np.ndarray | None:
        if entity in self.rows:
            return self.vectors[self.rows[entity]]
        steps = dict(zip(self.relations, self.steps.astype(np.float32), strict=True))
        ties = {(tie.tail, tie.relation, 1) for tie in near.ties} | {(*fact, -1) for fact in near.incoming}
        guesses = [
            self.vectors[self.rows[other]] + sign * steps.get(relation, 0)
            for other, relation, sign in sorted(ties)
            if other in self.rows
        ]
        return np.stack(guesses).mean(0) if guesses else None
