"""Networks as PyG's `HeteroData`. Each kind of node has `ids`, and `index_of` from an id to its row."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch_geometric.data import HeteroData

from ..kg.queries import Link, Node
from .examples import Examples

__all__ = ["HeteroData", "add_vectors", "hetero_data", "hetero_examples"]


def hetero_data(nodes: Iterable[Node], links: Iterable[Link]) -> HeteroData:
    data, rows, edges = HeteroData(), defaultdict(dict), defaultdict(list)
    for kind, id in sorted(set(nodes)):
        rows[kind][id] = len(rows[kind])
    for head, relation, tail in links:
        edges[head.kind, relation, tail.kind].append((rows[head.kind][head.id], rows[tail.kind][tail.id]))
    for kind, index_of in rows.items():
        data[kind].num_nodes, data[kind].ids, data[kind].index_of = len(index_of), list(index_of), index_of
    for kind, pairs in edges.items():
        data[kind].edge_index = torch.tensor(sorted(pairs)).T.contiguous()
    return data


def add_vectors(data: HeteroData, kinds: Iterable[str], ids: Sequence[str], vectors: np.ndarray) -> None:
    """As `x`. An entity that has none gets zeros."""
    rows, table = {id: row for row, id in enumerate(ids)}, np.pad(vectors, ((0, 1), (0, 0)))
    for kind in set(kinds).intersection(data.node_types):
        data[kind].x = torch.from_numpy(table[[rows.get(id, -1) for id in data[kind].ids]]).float()


def hetero_examples(examples: Examples) -> HeteroData:
    """Articles have `y`, which numbers their `labels`, and paragraphs have `text`."""
    entities = {id: Node(kind, id) for id, kind in examples.kinds.items()}
    links: list[Link] = [(entities[head], name, entities[tail]) for head, name, tail in examples.triples]
    texts = {}
    for subgraph in examples.subgraphs:
        article = Node("article", subgraph.id)
        links += [(Node("creator", name), "wrote", article) for name in subgraph.creators]
        links += [(article, "about", Node("topic", subgraph.topic))] if subgraph.topic else []
        for number, text, mentioned, _ in subgraph.paragraphs:
            paragraph = Node("paragraph", f"{subgraph.id}~{number}")
            links.append((article, "has_paragraph", paragraph))
            links += [(paragraph, "mentions", entities[id]) for id in mentioned if id in entities]
            texts[paragraph.id] = text
    data = hetero_data([*entities.values(), *(end for head, _, tail in links for end in (head, tail))], links)
    if given := {article.id: article.label for article in examples.articles}:
        data["article"].labels = labels = sorted(set(given.values()))
        data["article"].y = torch.tensor([labels.index(given[id]) for id in data["article"].ids])
        data["paragraph"].text = [texts[id] for id in data["paragraph"].ids]
    return data
