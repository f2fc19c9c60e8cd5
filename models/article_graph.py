"""An article as KGAP's graph. Training and serving both build it here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch_geometric.data import HeteroData

from ..kg.subgraphs import Subgraph
from .excerpt import excerpt, texts_of

# Each of the three relations runs both ways, and shares its weights between the two.
RELATIONS = ("doc_para", "para_para", "para_ent")


@dataclass(frozen=True)
class EntityVectors:
    ids: list[str]
    vectors: torch.Tensor

    @cached_property
    def rows(self) -> dict[str, int]:
        return {entity: row for row, entity in enumerate(self.ids)}


def build_graphs(
    subgraphs: Sequence[Subgraph],
    max_words: int,
    encode: Callable[[list[str]], np.ndarray],
    entities: EntityVectors,
) -> list[HeteroData]:
    excerpts = [excerpt(subgraph, max_words) for subgraph in subgraphs]
    texts = [texts_of(part) for part in excerpts]
    vectors = torch.from_numpy(encode([text for article in texts for text in article]))
    return [
        article_graph(article_vectors, part.entities, entities)
        for part, article_vectors in zip(
            excerpts, vectors.split([len(article) for article in texts]), strict=True
        )
    ]


def article_graph(texts: torch.Tensor, mentions: list[list[str]], entities: EntityVectors) -> HeteroData:
    """`texts` has the title's vector and then each paragraph's. An entity with no vector is left out."""
    nodes: dict[int, int] = {}
    mention_edges = [
        (paragraph, nodes.setdefault(entities.rows[entity], len(nodes)))
        for paragraph, mentioned in enumerate(mentions)
        for entity in mentioned
        if entity in entities.rows
    ]
    paragraphs = torch.arange(len(mentions))
    onward = torch.stack([paragraphs[:-1], paragraphs[1:]])

    graph = HeteroData()
    graph["document"].x = texts[:1]
    graph["paragraph"].x = texts[1:]
    graph["entity"].x = entities.vectors[list(nodes)]
    graph["paragraph", "para_para", "paragraph"].edge_index = torch.cat([onward, onward.flip(0)], dim=1)
    for other, relation, edges in (
        ("document", "doc_para", torch.stack([paragraphs, torch.zeros_like(paragraphs)])),
        ("entity", "para_ent", torch.tensor(mention_edges, dtype=torch.long).reshape(-1, 2).T),
    ):
        graph["paragraph", relation, other].edge_index = edges
        graph[other, relation, "paragraph"].edge_index = edges.flip(0)
    return graph
