"""Articles as KGAP's graphs, kept in flat arrays so that a batch is cut out with no work for each article."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
import torch
from torch_geometric.data import HeteroData

from ..perspective.inputs import Inputs
from .entity_vectors import EntityVectors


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
    texts: torch.Tensor
    entity_vectors: torch.Tensor
    trait_keys: list[str]
    headings: np.ndarray
    # Rows of `texts`, and of `entity_vectors`.
    paragraphs: Ragged
    entities: Ragged
    # An article's paragraph and entity; its entity and a place in `trait_keys`.
    mentions: Ragged
    traits: Ragged

    @classmethod
    def of(cls, inputs: Inputs) -> "ArticleGraphs":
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

    def batch(self, rows: np.ndarray, trait_places: np.ndarray) -> HeteroData:
        """`trait_places` has the model's number for each of `trait_keys`, or -1 for one that it never saw."""
        (texts,), article, first_paragraph = self.paragraphs.take(rows)
        (vectors,), _, first_entity = self.entities.take(rows)
        (mentioning, mentioned), of_mention, _ = self.mentions.take(rows)
        (holders, traits), of_trait, _ = self.traits.take(rows)
        traits, followed = trait_places[traits], np.flatnonzero(article[:-1] == article[1:])

        graph = HeteroData()
        graph["document"].x = self.texts[self.headings[rows]]
        graph["paragraph"].x, graph["paragraph"].batch = self.texts[texts], torch.from_numpy(article)
        graph["entity"].x = self.entity_vectors[vectors]
        graph["entity"].holders = torch.from_numpy((holders + first_entity[of_trait])[traits >= 0])
        graph["entity"].traits = torch.from_numpy(traits[traits >= 0])
        onward = torch.from_numpy(np.stack([followed, followed + 1]))
        graph["paragraph", "para_para", "paragraph"].edge_index = torch.cat([onward, onward.flip(0)], dim=1)
        for other, relation, ends in (
            ("document", "doc_para", [np.arange(len(article)), article]),
            (
                "entity",
                "para_ent",
                [mentioning + first_paragraph[of_mention], mentioned + first_entity[of_mention]],
            ),
        ):
            edges = torch.from_numpy(np.stack(ends))
            graph["paragraph", relation, other].edge_index = edges
            graph[other, relation, "paragraph"].edge_index = edges.flip(0)
        return graph
