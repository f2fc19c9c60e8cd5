"""The facts that a graph most likely lacks."""

import numpy as np
import torch
from torch import Tensor

from ...kg.schema import Schema
from .embeddings import Embeddings
from .ranking import SCORES_AT_ONCE

# Of each relation. A tail with few facts says too little about who else belongs with it.
COMMONEST_TAILS = 1000
FOR_EACH_RELATION, LEAST_CHANCE = 3, 0.002


@torch.no_grad()
def missing_facts(
    embeddings: Embeddings, triples: Tensor, schema: Schema, kinds: dict[str, str]
) -> tuple[Tensor, Tensor]:
    """Triples that fit the schema, likeliest first, and their chances.

    A chance is the head's share of the belief about who has that relation and tail, times how many do.
    """
    names, found, chances = embeddings.vocabulary, [triples[:0]], [torch.zeros(0)]
    kind = np.array([kinds.get(entity, "") for entity in names.entities])
    for number, name in enumerate(names.relations):
        may_head, may_tail = (torch.from_numpy(np.isin(kind, ends)) for ends in _ends(schema, name))
        known = triples[triples[:, 1] == number]
        sizes = torch.bincount(known[:, 2], minlength=len(kind)) * may_tail
        tails = sizes.argsort(descending=True, stable=True)[
            : min(COMMONEST_TAILS, int(sizes.count_nonzero()))
        ]
        best, best_tails = torch.zeros(0, len(kind)), torch.zeros(0, len(kind), dtype=torch.long)
        for part in tails.split(max(1, SCORES_AT_ONCE // len(kind))) if len(tails) else ():
            asked = torch.stack([part, torch.full_like(part, number), part], dim=1)
            table = embeddings.logits(asked, True).cpu().softmax(1) * sizes[part, None] * may_head
            rows, facts = (part[:, None] == known[:, 2]).nonzero().T
            table[rows, known[facts, 0]] = table[torch.arange(len(part)), part] = 0
            best, places = torch.cat([best, table]).topk(min(FOR_EACH_RELATION, len(best) + len(part)), dim=0)
            best_tails = torch.cat([best_tails, part[:, None].expand_as(table)]).gather(0, places)
        heads = (is_likely := best >= LEAST_CHANCE).nonzero()[:, 1]
        found.append(torch.stack([heads, torch.full_like(heads, number), best_tails[is_likely]], dim=1))
        chances.append(best[is_likely])
    ordered, order = torch.cat(chances).sort(descending=True, stable=True)
    return torch.cat(found)[order], ordered.clamp(max=1)


def _ends(schema: Schema, relation: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return schema.relations[relation].head, schema.relations[relation].tail
