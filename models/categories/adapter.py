"""The text-to-graph adapter (section 3.1.2): which of an article's tokens each NewsIE node stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ...ingest.newsie.aggregation import knowledge_base
from ...kg.subgraphs import Subgraph
from ..text.encoder import WINDOW_TOKENS
from ..text.excerpt import excerpt


@dataclass(frozen=True)
class TextGraph:
    # A long text takes several windows.
    windows: list[Tensor]
    # [2, count]: a token, numbered through the windows, and a node that it is part of.
    parts: np.ndarray
    nodes: int
    edges: np.ndarray

    @classmethod
    def of(cls, article: Subgraph, tokenizer: Any, max_words: int) -> TextGraph:
        """Tuples past the limit are left out. An article with no tuples is one node, of all its tokens."""
        texts = {paragraph.number: paragraph.text for paragraph in article.paragraphs}
        lines = excerpt([article.title or "", *texts.values()], max_words)
        starts = dict(zip(texts, accumulate(len(line) + 1 for line in lines), strict=False))
        lengths = dict(zip(texts, map(len, lines[1:]), strict=False))
        encoded = tokenizer(
            "\n".join(lines),
            truncation=True,
            max_length=min(WINDOW_TOKENS, tokenizer.model_max_length),
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        windows = [torch.tensor(window or [0]) for window in encoded["input_ids"]]
        offsets = np.array([span for window in encoded["offset_mapping"] for span in window or [(0, 0)]])
        read = [
            skeleton
            for skeleton in article.skeletons
            if all(
                end <= lengths.get(skeleton.paragraph, -1) for _, head in skeleton.heads for _, end in head
            )
            and skeleton.paragraph in lengths
        ]
        graph, parts = knowledge_base(texts, read), []
        for number, node in enumerate(graph.nodes):
            spans = [
                (starts[at] + start, starts[at] + end) for at, spans in node.places for start, end in spans
            ]
            inside = ((offsets[:, 0] < end) & (offsets[:, 1] > start) for start, end in spans)
            parts += [
                (token, number) for token in sorted({t for mask in inside for t in np.flatnonzero(mask)})
            ]
        if not graph.nodes:
            parts = [(token, 0) for token in range(len(offsets))]
        return cls(windows, _pairs(parts), max(1, len(graph.nodes)), _pairs(graph.edges))


@dataclass(frozen=True)
class Batch:
    """Tokens are numbered as the true places of `mask` are, and nodes through the articles."""

    ids: Tensor
    mask: Tensor
    parts: Tensor
    edges: Tensor
    article_of_window: Tensor
    article_of_node: Tensor
    articles: int

    @classmethod
    def of(cls, graphs: Sequence[TextGraph], padding: int, device: torch.device) -> Batch:
        windows = [window for graph in graphs for window in graph.windows]
        ids = pad_sequence(windows, batch_first=True, padding_value=padding)
        mask = torch.arange(ids.shape[1]) < torch.tensor([len(window) for window in windows])[:, None]
        tokens = np.cumsum([0, *(sum(map(len, graph.windows)) for graph in graphs)])
        nodes = np.cumsum([0, *(graph.nodes for graph in graphs)])
        arrays = (
            np.hstack(
                [graph.parts + np.array([[tokens[row]], [nodes[row]]]) for row, graph in enumerate(graphs)]
            ),
            np.hstack([graph.edges + nodes[row] for row, graph in enumerate(graphs)]),
            np.repeat(np.arange(len(graphs)), [len(graph.windows) for graph in graphs]),
            np.repeat(np.arange(len(graphs)), np.diff(nodes)),
        )
        tensors = (tensor.to(device) for tensor in (ids, mask, *map(torch.from_numpy, arrays)))
        return cls(*tensors, articles=len(graphs))


def _pairs(pairs: Sequence[tuple[int, int]]) -> np.ndarray:
    return np.array(pairs, np.int64).reshape(-1, 2).T
