import pytest
import torch
from torch.nn.functional import leaky_relu

from politigraph.kg.subgraphs import Subgraph
from politigraph.models.article_graph import EntityVectors, article_graph
from politigraph.models.classifier import predict
from politigraph.models.excerpt import excerpt, texts_of
from politigraph.models.kgap import KGAP

DEVICES = ["cpu", *(["cuda"] if torch.cuda.is_available() else [])]
ENTITIES = EntityVectors(["a", "b", "c"], torch.randn(3, 5))
MENTIONS = [["c", "unknown"], ["a", "c"], []]
# Nodes: 0 is the document, 1 to 3 the paragraphs, 4 is c and 5 is a.
EDGES = {
    "doc_para": [(0, 1), (0, 2), (0, 3)],
    "para_para": [(1, 2), (2, 3)],
    "para_ent": [(1, 4), (2, 5), (2, 4)],
}


def by_the_equations(model, texts):
    nodes = [*leaky_relu(model.text(texts)), *leaky_relu(model.entity(ENTITIES.vectors[[2, 0]]))]
    for layer in model.layers:
        updated = []
        for i, x in enumerate(nodes):
            u = layer.own(x)
            for relation, edges in EDGES.items():
                neighbours = [one + other - i for one, other in edges if i in (one, other)]
                u = u + sum(layer.relations[relation](nodes[j]) / len(neighbours) for j in neighbours)
            a = torch.sigmoid(layer.gate(torch.cat([u, x])))
            updated.append(torch.tanh(u) * a + x * (1 - a))
        nodes = updated
    return model.output(sum(nodes[1:4]) / 3)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("layers", [0, 1, 3])
def test_the_model_computes_the_papers_equations(layers, device):
    model, texts = KGAP(4, 5, hidden=6, layers=layers, labels=3), torch.randn(4, 4)
    expected = by_the_equations(model, texts)
    logits = predict(model.to(device), [article_graph(texts, MENTIONS, ENTITIES)])
    torch.testing.assert_close(logits[0], expected, atol=1e-4, rtol=1e-4)


def test_an_article_scores_the_same_alone_and_in_a_batch_even_with_no_entities():
    model = KGAP(4, 5, hidden=6, layers=2, labels=3)
    graphs = [
        article_graph(torch.randn(len(found) + 1, 4), found, ENTITIES) for found in (MENTIONS, [[]], [["b"]])
    ]
    torch.testing.assert_close(
        predict(model, graphs), torch.cat([predict(model, [graph]) for graph in graphs])
    )


def test_an_excerpt_stops_at_the_word_limit():
    whole = Subgraph("Title", ["one two", "three four five", "six"], [["a"], ["b"], ["c"]])
    assert excerpt(whole, 4) == Subgraph("Title", ["one two", "three four"], [["a"], ["b"]])
    assert excerpt(whole, 6) == whole
    assert excerpt(Subgraph(None, ["政" * 1000], [[]]), 5).paragraphs == ["政" * 20]


def test_the_encoder_reads_pasted_text_as_it_reads_typed_text():
    assert texts_of(Subgraph(None, ["Luja\u0301n\u00a0 spoke"], [[]])) == ["Luján spoke"] * 2
