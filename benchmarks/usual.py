"""The usual way of doing each job: what the libraries' own tutorials lead to."""

from collections.abc import Sequence

import numpy as np
import spacy
import torch
from pykeen.pipeline import pipeline
from pykeen.triples import TriplesFactory
from torch import Tensor, nn
from torch_geometric.data import Data, HeteroData
from torch_geometric.loader import DataLoader
from torch_geometric.nn import RGCNConv, global_mean_pool
from transformers import AutoModel, AutoTokenizer

from politigraph.kg.graph import Graph
from politigraph.kg.subgraphs import Triple
from politigraph.models.kgap.layers import RELATIONS

PIPELINE_EPOCHS = {"transe": 100, "rotate": 50}


def neighbors(graph: Graph, name: str) -> list[dict]:
    query = (
        "MATCH (n:Entity)-[r]-(m:Entity) WHERE toLower(n.name) = toLower($name) OR $name IN n.aliases "
        "RETURN r, m ORDER BY type(r), m.name LIMIT 100"
    )
    return [record.data() for record in graph.driver.execute_query(query, name=name).records]


def parse(model: str, paragraphs: Sequence[str]) -> None:
    """Parsing alone: nothing is linked, extracted or stored."""
    for _ in spacy.load(model).pipe(paragraphs):
        pass


def merge_each(graph: Graph, triples: Sequence[Triple]) -> None:
    """Bare triples, with no checks and no history."""
    with graph.driver.session() as session:
        for head, relation, tail in triples:
            query = (
                f"MERGE (a:Entity {{id: $a}}) MERGE (b:Entity {{id: $b}}) MERGE "
                f"(a)-[:{relation.upper()}]->(b)"
            )
            session.run(query, a=head, b=tail).consume()


def read_subgraphs(graph: Graph, ids: Sequence[str]) -> list[list]:
    query = (
        "MATCH (a:Article {id: $id})-[:HAS_PARAGRAPH]->(p) OPTIONAL MATCH (p)-[:MENTIONS]->(e) RETURN a, p, e"
    )
    return [graph.driver.execute_query(query, id=key).records for key in ids]


class Encoder:
    """One paragraph at a time, in float32."""

    def __init__(self, name: str) -> None:
        self._tokenizer, self._model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)

    @torch.inference_mode()
    def encode(self, texts: Sequence[str]) -> list[Tensor]:
        inputs = (self._tokenizer(text, truncation=True, return_tensors="pt") for text in texts)
        return [self._model(**tokens).last_hidden_state.mean(1) for tokens in inputs]


def embeddings(kept: Sequence[Triple], held_out: Sequence[Triple], method: str) -> tuple[float, float]:
    """Seconds of training, and MRR, from PyKEEN's pipeline."""
    training = TriplesFactory.from_labeled_triples(np.array(kept))
    testing = TriplesFactory.from_labeled_triples(
        np.array(held_out), entity_to_id=training.entity_to_id, relation_to_id=training.relation_to_id
    )
    result = pipeline(
        training=training,
        testing=testing,
        model=method,
        model_kwargs={"embedding_dim": 200},
        epochs=PIPELINE_EPOCHS[method],
        training_kwargs={"batch_size": 256},
        evaluation_kwargs={"batch_size": 8},
        random_seed=0,
        use_tqdm=False,
        device="cpu",
    )
    return result.train_seconds, result.get_metric("both.realistic.inverse_harmonic_mean_rank")


class StockKGAP(nn.Module):
    """The same network on PyG's RGCNConv."""

    def __init__(self, text_width: int, entity_width: int, hidden: int) -> None:
        super().__init__()
        self.text, self.entity = nn.Linear(text_width, hidden), nn.Linear(entity_width, hidden)
        self.convolutions = nn.ModuleList(RGCNConv(hidden, hidden, len(RELATIONS)) for _ in range(2))
        self.gates = nn.ModuleList(nn.Linear(2 * hidden, hidden) for _ in range(2))
        self.output, self.dropout = nn.Linear(hidden, 2), nn.Dropout()

    def forward(self, batch: Data) -> Tensor:
        x = torch.empty(batch.num_nodes, self.text.out_features)
        x[batch.kind < 2], x[batch.kind == 2] = self.text(batch.texts), self.entity(batch.entities)
        x = self.dropout(nn.functional.leaky_relu(x))
        for convolution, gate in zip(self.convolutions, self.gates, strict=True):
            update = convolution(x, batch.edge_index, batch.edge_type)
            share = gate(torch.cat([update, x], dim=1)).sigmoid()
            x = update.tanh() * share + x * (1 - share)
        return self.output(self.dropout(global_mean_pool(x[batch.kind == 1], batch.batch[batch.kind == 1])))


def flatten(graph: HeteroData) -> Data:
    flat = graph.to_homogeneous(node_attrs=[], dummy_values=False)
    relations = torch.tensor([RELATIONS.index(relation) for _, relation, _ in graph.edge_types])
    return Data(
        texts=torch.cat([graph["document"].x, graph["paragraph"].x]).float(),
        entities=graph["entity"].x.float(),
        kind=flat.node_type,
        edge_index=flat.edge_index,
        edge_type=relations[flat.edge_type],
        num_nodes=len(flat.node_type),
    )


def train_epoch(model: StockKGAP, graphs: list[Data], at_once: int) -> None:
    """A step for every 16 graphs, which go through the model `at_once` at a time."""
    optimizer = torch.optim.Adam(model.parameters())
    for number, batch in enumerate(DataLoader(graphs, batch_size=at_once, shuffle=True), start=1):
        nn.functional.cross_entropy(model(batch), torch.arange(batch.num_graphs) % 2).backward()
        if number * at_once % 16 == 0:
            optimizer.step()
            optimizer.zero_grad()
