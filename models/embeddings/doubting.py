"""The facts of a graph that are most likely wrong.

A model believes whatever it was trained on, so small models each judge a part that they have not seen. Rare
truths look odd to them too. A classifier therefore learns to tell the graph's facts from made-up ones, by
those models' opinions and by what else the head has.
"""

from itertools import islice

import numpy as np
import torch
from sklearn.ensemble import HistGradientBoostingClassifier
from torch import Tensor
from torch.nn import functional

from ...core.progress import Progress
from ..options import EmbeddingOptions
from .embeddings import Embeddings, Vocabulary

PARTS, EPOCHS = 3, 12
SMALL_MODEL = {"method": "distmult", "dimensions": 32, "learning_rate": 0.02}
LEAST_FACTS, MOST_SUSPECTS = 500, 100
# The entities that a score is set against, and the head's other facts that are looked at.
RIVALS, MOST_SIBLINGS = 2000, 24
FACTS_AT_ONCE = 4096
# The share of mistakes that take the place of a true fact. The others stand beside it.
REPLACING = 0.3


def suspect_facts(
    vocabulary: Vocabulary,
    triples: Tensor,
    kinds: dict[str, str],
    seed: int,
    device: torch.device,
    progress: Progress,
) -> tuple[Tensor, Tensor]:
    """The most suspect first, and how like a made-up fact each is, from 0 to 1. `triples` are sorted."""
    if len(triples) < LEAST_FACTS:
        return triples[:0], torch.zeros(0)
    chance, count = torch.Generator().manual_seed(seed), len(triples)
    kind = np.unique([kinds.get(entity, "") for entity in vocabulary.entities], return_inverse=True)[1]
    made_up = _with_other_tails(triples, torch.from_numpy(kind), chance)
    replaces = torch.rand(count, generator=chance) < REPLACING
    parts, rivals = (
        torch.randperm(count, generator=chance) % PARTS,
        torch.randperm(len(kind), generator=chance),
    )
    signs, context = torch.zeros(2, count, 7), _Context(triples, len(vocabulary.relations), len(kind))
    for part in range(PARTS):
        progress("Looking for suspect facts", part, PARTS)
        model = Embeddings(vocabulary, EmbeddingOptions(**SMALL_MODEL, seed=seed), device)
        list(islice(model.epochs(triples[parts != part]), EPOCHS))
        vectors = functional.normalize(model.entity_vectors)
        for rows in (parts == part).nonzero()[:, 0].split(FACTS_AT_ONCE):
            for side, (asked, is_own) in enumerate(
                [(triples, torch.ones_like(replaces)), (made_up, replaces)]
            ):
                around = context.signs(asked[rows], triples[rows, 2], is_own[rows], vectors)
                signs[side, rows] = torch.cat([_beliefs(model, asked[rows], rivals[:RIVALS]), around], dim=1)
    is_false = ~torch.isin(context.keys(made_up), context.keys(triples))
    examples = torch.cat([signs[0], signs[1, is_false]]).numpy()
    classifier = HistGradientBoostingClassifier(
        max_iter=60, min_samples_leaf=40, l2_regularization=5, random_state=0
    )
    doubts = classifier.fit(examples, np.arange(len(examples)) >= count).predict_proba(examples[:count])[
        :, -1
    ]
    most, rows = torch.from_numpy(doubts * bool(is_false.any())).float().topk(MOST_SUSPECTS)
    return triples[rows], most


def _with_other_tails(triples: Tensor, kind: Tensor, chance: torch.Generator) -> Tensor:
    sizes, wanted, made_up = torch.bincount(kind), kind[triples[:, 2]], triples.clone()
    places = (sizes.cumsum(0) - sizes)[wanted] + (
        torch.rand(len(wanted), generator=chance) * sizes[wanted]
    ).long()
    made_up[:, 2] = kind.argsort(stable=True)[places]
    return made_up


@torch.no_grad()
def _beliefs(model: Embeddings, asked: Tensor, rivals: Tensor) -> Tensor:
    """[facts, 2]: the log-probability of the head, and of the tail."""
    vectors, (relations,) = model.model.entity_representations[0](), model.model.relation_representations
    heads, names, tails = asked.to(model.device).T
    own = model.method.sharpness * (vectors[heads] * relations(names) * vectors[tails]).sum(1)
    totals = (
        model.logits(asked, for_head, rivals.to(model.device)).logsumexp(1) for for_head in (True, False)
    )
    return torch.stack([own - total.logaddexp(own) for total in totals], dim=1).cpu()


class _Context:
    def __init__(self, triples: Tensor, relations: int, entities: int) -> None:
        self._triples, self._relations, self._entities = triples, relations, entities
        self._heads = triples[:, 0].contiguous()
        self._with_tail = torch.bincount(
            triples[:, 2] * relations + triples[:, 1], minlength=entities * relations
        )

    def keys(self, triples: Tensor) -> Tensor:
        return (triples[:, 0] * self._relations + triples[:, 1]) * self._entities + triples[:, 2]

    def signs(self, asked: Tensor, true_tails: Tensor, replaces: Tensor, vectors: Tensor) -> Tensor:
        """The relation; how many others have this tail; and the head's other tails: how many, and how
        alike.
        """
        heads, relations, tails = asked.T
        places = torch.searchsorted(self._heads, heads.contiguous())[:, None] + torch.arange(MOST_SIBLINGS)
        others = self._triples[places.clamp(max=len(self._triples) - 1)]
        is_alike = others[..., 1] == relations[:, None]
        is_replaced = is_alike & (others[..., 2] == true_tails[:, None]) & replaces[:, None]
        is_other = (places < len(self._triples)) & (others[..., 0] == heads[:, None]) & ~is_replaced
        likeness = (vectors[others[..., 2]] * vectors[tails, None]).sum(2)
        columns = (
            relations,
            self._with_tail[tails * self._relations + relations] - (tails == true_tails).long(),
            (is_other & is_alike).sum(1),
            likeness.masked_fill(~(is_other & is_alike), -1).amax(1),
            likeness.masked_fill(~(is_other & ~is_alike), -1).amax(1),
        )
        return torch.stack([column.float() for column in columns], dim=1)
