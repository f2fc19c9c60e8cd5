"""Articles as KGAP's graphs, kept in flat arrays so that a batch is cut out with no work for each article."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np
import torch
from torch import Tensor

from ..perspective.inputs import Inputs
from .entity_vectors import EntityVectors

CPU = torch.device("cpu")


class Links(NamedTuple):
    """Edges in the order of their receivers."""

    senders: Tensor
    receivers: Tensor
    # Where each receiver's edges begin.
    starts: Tensor
    # For each edge, one over how many its sender has, and its receiver.
    sender_shares: Tensor
    receiver_shares: Tensor


# By (source kind, relation, target kind).
Edges = dict[tuple[str, str, str], Links]


@dataclass(frozen=True)
class GraphBatch:
    """Several articles as one graph. PyG's `HeteroData` is slower to fill and to read."""

    # The documents' rows, then the paragraphs'.
    texts: Tensor
    documents: int
    entities: Tensor
    # For each trait that an entity has: the entity, and the model's number for the trait.
    holders: Tensor
    traits: Tensor
    edges: Edges


class Ragged:
    """For each article, a table of whole numbers with `width` columns."""

    def __init__(self, tables: Sequence[Sequence | np.ndarray], width: int) -> None:
        self.sizes = np.array([len(table) for table in tables])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.cells = np.array([row for table in tables for row in table], np.int64).reshape(-1, width)

    def take(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The columns of these articles' tables, which article each entry is of, and where each article's
        begin.
        """
        sizes = self.sizes[rows]
        owners, starts = np.repeat(np.arange(len(rows)), sizes), np.cumsum(sizes) - sizes
        return self.cells[np.arange(len(owners)) + (self.starts[rows] - starts)[owners]].T, owners, starts


@dataclass(frozen=True)
class ArticleGraphs:
    texts: Tensor
    entity_vectors: Tensor
    trait_keys: list[str]
    headings: np.ndarray
    # Rows of `texts`, and of `entity_vectors`.
    paragraphs: Ragged
    entities: Ragged
    # An article's paragraph and entity; its entity and a place in `trait_keys`.
    mentions: Ragged
    traits: Ragged

    @classmethod
    def of(cls, inputs: Inputs) -> ArticleGraphs:
        """An entity with no vector is left out."""
        known, keys = cast(EntityVectors, inputs.entities), {}
        entities, mentions, traits = [], [], []
        for reading in inputs.readings:
            nodes: dict[str, int] = {}
            mentions.append(
                [
                    (place, nodes.setdefault(entity, len(nodes)))
                    for place, passage in enumerate(reading.openings)
                    for entity in passage.entities
                    if entity in known.rows
                ]
            )
            entities.append([known.rows[entity] for entity in nodes])
            traits.append(
                [
                    (node, keys.setdefault(trait.key, len(keys)))
                    for entity, node in nodes.items()
                    for trait in reading.traits.get(entity, ())
                ]
            )
        return cls(
            torch.from_numpy(inputs.vectors.table),
            torch.from_numpy(known.vectors),
            list(keys),
            np.array([rows[0] for rows in inputs.vectors.rows]),
            Ragged([rows[1:] for rows in inputs.vectors.rows], 1),
            Ragged(entities, 1),
            Ragged(mentions, 2),
            Ragged(traits, 2),
        )

    def batch(
        self, rows: np.ndarray, trait_places: np.ndarray, device: torch.device = CPU, multiple: int = 1
    ) -> GraphBatch:
        """`trait_places` has the model's number for each of `trait_keys`, or -1 for one that it never saw.

        Nodes with no edges bring the counts of paragraphs and of entities to a `multiple`.
        """
        (texts,), article, first_paragraph = self.paragraphs.take(rows)
        (vectors,), _, first_entity = self.entities.take(rows)
        (mentioning, mentioned), of_mention, _ = self.mentions.take(rows)
        (holders, traits), of_trait, _ = self.traits.take(rows)
        traits, followed = trait_places[traits], np.flatnonzero(article[:-1] == article[1:])
        texts, vectors = (np.resize(part, len(part) + -len(part) % multiple) for part in (texts, vectors))
        counts = {"document": len(rows), "paragraph": len(texts), "entity": len(vectors)}

        def tensor(numbers: np.ndarray) -> Tensor:
            return torch.from_numpy(numbers).to(device)

        def links(senders: np.ndarray, receivers: np.ndarray, target: str) -> Links:
            order = receivers.argsort(kind="stable")
            ends = senders[order], receivers[order]
            shares = (np.divide(1, np.bincount(end)[end], dtype=np.float32) for end in ends)
            return Links(*map(tensor, (*ends, ends[1].searchsorted(np.arange(counts[target])), *shares)))

        onward = np.concatenate([followed, followed + 1]), np.concatenate([followed + 1, followed])
        edges = {("paragraph", "para_para", "paragraph"): links(*onward, "paragraph")}
        for kind, relation, paragraphs, others in (
            ("document", "doc_para", np.arange(len(article)), article),
            (
                "entity",
                "para_ent",
                mentioning + first_paragraph[of_mention],
                mentioned + first_entity[of_mention],
            ),
        ):
            edges["paragraph", relation, kind] = links(paragraphs, others, kind)
            edges[kind, relation, "paragraph"] = links(others, paragraphs, "paragraph")
        texts = np.concatenate([self.headings[rows], texts])
        return GraphBatch(
            self.texts.index_select(0, torch.from_numpy(texts)).to(device),
            len(rows),
            self.entity_vectors.index_select(0, torch.from_numpy(vectors)).to(device),
            tensor((holders + first_entity[of_trait])[traits >= 0]),
            tensor(traits[traits >= 0]),
            edges,
        )
