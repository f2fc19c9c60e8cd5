"""The usual way of doing each job: what the libraries' own tutorials lead to."""

from collections.abc import Iterator, Sequence

import numpy as np
import spacy
import torch
from pykeen.pipeline import PipelineResult, pipeline
from pykeen.triples import TriplesFactory
from torch import Tensor, nn
from torch_geometric.data import Data
from torch_geometric.loader import DataLoader
from torch_geometric.nn import RGCNConv, global_mean_pool
from transformers import AutoModel, AutoTokenizer

from politigraph.kg.graph import Graph
from politigraph.kg.subgraphs import Triple
from politigraph.models.kgap.graphs import GraphBatch
from politigraph.models.kgap.layers import RELATIONS


def parse(model: str, paragraphs: Sequence[str]) -> None:
    """Parsing alone: nothing is linked, extracted or stored."""
    for _ in spacy.load(model).pipe(paragraphs):
        pass


def read_subgraphs(graph: Graph, ids: Sequence[str]) -> list[list]:
    query = (
        "MATCH (a:Article {id: $id})-[:HAS_PARAGRAPH]->(p) OPTIONAL MATCH (p)-[:MENTIONS]->(e) RETURN a, p, e"
    )
    return [graph.driver.execute_query(query, id=key).records for key in ids]


class Encoder:
    """In float32, in batches of like length."""

    def __init__(self, name: str) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(name)
        self._model = AutoModel.from_pretrained(name, dtype=torch.float32)

    @torch.inference_mode()
    def encode(self, texts: Sequence[str], at_once: int = 8) -> np.ndarray:
        vectors = torch.empty(len(texts), self._model.config.hidden_size)
        lengths = torch.tensor([*map(len, self._tokenizer(list(texts))["input_ids"])])
        for rows in lengths.argsort().split(at_once):
            batch = [texts[row] for row in rows]
            tokens = self._tokenizer(batch, padding=True, truncation=True, return_tensors="pt")
            mask = tokens["attention_mask"][..., None]
            vectors[rows] = (self._model(**tokens).last_hidden_state * mask).sum(1) / mask.sum(1)
        return vectors.numpy()


def embeddings(
    kept: Sequence[Triple],
    held_out: Sequence[Triple],
    method: str,
    epochs: int,
    batch_size: int = 256,
    learning_rate: float = 0.001,
) -> PipelineResult:
    training = TriplesFactory.from_labeled_triples(np.array(kept))
    testing = TriplesFactory.from_labeled_triples(
        np.array(held_out), entity_to_id=training.entity_to_id, relation_to_id=training.relation_to_id
    )
    return pipeline(
        training=training,
        testing=testing,
        model=method,
        model_kwargs={"embedding_dim": 200},
        epochs=epochs,
        optimizer_kwargs={"lr": learning_rate},
        training_kwargs={"batch_size": batch_size},
        evaluation_kwargs={"batch_size": 8},
        random_seed=0,
        use_tqdm=False,
        device="cpu",
    )


class StockKGAP(nn.Module):
    """The same network on PyG's RGCNConv."""

    def __init__(self, text_width: int, entity_width: int, hidden: int) -> None:
        super().__init__()
        self.text, self.entity = nn.Linear(text_width, hidden), nn.Linear(entity_width, hidden)
        self.convolutions = nn.ModuleList(RGCNConv(hidden, hidden, len(RELATIONS)) for _ in range(2))
        self.gates = nn.ModuleList(nn.Linear(2 * hidden, hidden) for _ in range(2))
        self.output, self.dropout = nn.Linear(hidden, 2), nn.Dropout()

    def forward(self, batch: Data) -> Tensor:
        texts = self.text(batch.texts)
        x = texts.new_empty(batch.num_nodes, self.text.out_features)
        x[batch.kind < 2], x[batch.kind == 2] = texts, self.entity(batch.entities)
        x = self.dropout(nn.functional.leaky_relu(x))
        for convolution, gate in zip(self.convolutions, self.gates, strict=True):
            update = convolution(x, batch.edge_index, batch.edge_type)
            share = gate(torch.cat([update, x], dim=1)).sigmoid()
            x = update.tanh() * share + x * (1 - share)
        return self.output(self.dropout(global_mean_pool(x[batch.kind == 1], batch.batch[batch.kind == 1])))


def flatten(graph: GraphBatch, label: int) -> Data:
    """One article, with its nodes in one list."""
    starts = {"document": 0, "paragraph": 1, "entity": len(graph.texts)}
    edges = torch.cat(
        [
            torch.stack(
                [senders + starts[source], receivers + starts[target], 0 * senders + RELATIONS.index(name)]
            )
            for (source, name, target), (senders, receivers, *_) in graph.edges.items()
        ],
        dim=1,
    )
    kinds = torch.tensor([0] + [1] * (len(graph.texts) - 1) + [2] * len(graph.entities))
    return Data(
        texts=graph.texts.float(),
        entities=graph.entities.float(),
        kind=kinds,
        edge_index=edges[:2],
        edge_type=edges[2],
        y=label,
        num_nodes=len(kinds),
    )


def epochs(model: StockKGAP, graphs: list[Data], in_bfloat16: bool) -> Iterator[StockKGAP]:
    """In batches of 16, for as long as the caller asks."""
    optimizer = torch.optim.Adam(model.parameters(), weight_decay=1e-5)
    loader = DataLoader(graphs, batch_size=16, shuffle=True)
    while True:
        model.train()
        for batch in loader:
            optimizer.zero_grad()
            with torch.autocast("cpu", torch.bfloat16, enabled=in_bfloat16):
                loss = nn.functional.cross_entropy(model(batch), batch.y)
            loss.backward()
            optimizer.step()
        yield model
