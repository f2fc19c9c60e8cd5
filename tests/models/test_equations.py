"""Each layer beside its paper's equations, worked node by node on a tiny graph."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn.functional import leaky_relu

from politigraph.kg.news.claims import Skeleton
from politigraph.kg.subgraphs import Paragraph, Subgraph
from politigraph.models.categories.adapter import Batch, TextGraph
from politigraph.models.categories.network import BERTGraph
from politigraph.models.creators.layers import DualAttention, Fusion
from politigraph.models.kgap.entity_vectors import EntityVectors
from politigraph.models.kgap.graphs import ArticleGraphs
from politigraph.models.kgap.network import KGAP
from politigraph.models.options import CategoryOptions, PerspectiveOptions
from politigraph.models.perspective.inputs import Inputs
from politigraph.models.perspective.reading import read
from politigraph.models.text.encoder import load_pretrained

# Nodes: 0 is the document, 1 to 3 the paragraphs, 4 is c and 5 is a.
EDGES = {
    "doc_para": [(0, 1), (0, 2), (0, 3)],
    "para_para": [(1, 2), (2, 3)],
    "para_ent": [(1, 4), (2, 5), (2, 4)],
}


def around(node, edges):
    return [one + other - node for one, other in edges if node in (one, other)]


def relational(layer, nodes, i, edges):
    u = layer.own(nodes[i])
    for relation, pairs in edges.items():
        u = u + sum(layer.relations[relation](nodes[j]) / len(around(i, pairs)) for j in around(i, pairs))
    return u


def gated_rgcn(layer, nodes, i, edges):
    u = relational(layer, nodes, i, edges)
    a = torch.sigmoid(layer.gate(torch.cat([u, nodes[i]])))
    return torch.tanh(u) * a + nodes[i] * (1 - a)


def kipf(convolution, nodes, i, pairs):
    def degree(node):
        return len(around(node, pairs)) + 1

    terms = (convolution.lin(nodes[j]) / (degree(i) * degree(j)) ** 0.5 for j in [i, *around(i, pairs)])
    return sum(terms) + convolution.bias


def attention(convolution, nodes, i, pairs):
    sent = torch.stack([convolution.lin(nodes[j]) for j in [i, *around(i, pairs)]])
    scores = leaky_relu(sent @ convolution.att_src.flatten() + sent[0] @ convolution.att_dst.flatten(), 0.2)
    return scores.softmax(0) @ sent + convolution.bias


def sage(convolution, nodes, i, pairs):
    near = around(i, pairs)
    return convolution.lin_r(nodes[i]) + convolution.lin_l(
        sum((nodes[j] / len(near) for j in near), 0 * nodes[i])
    )


def homogeneous(equation):
    def layer_of(layer, nodes, i, edges):
        return leaky_relu(
            equation(layer.convolution, nodes, i, [pair for pairs in edges.values() for pair in pairs])
        )

    return layer_of


EQUATIONS = {
    "gated_rgcn": gated_rgcn,
    "rgcn": lambda *arguments: leaky_relu(relational(*arguments)),
    "gcn": homogeneous(kipf),
    "gat": homogeneous(attention),
    "graphsage": homogeneous(sage),
}


@pytest.mark.parametrize("without", ["", *EDGES])
@pytest.mark.parametrize("layer", EQUATIONS)
def test_kgap(layer, without):
    options = PerspectiveOptions(layer=layer, layers=3, hidden=6, without_edges=without, clean=False)
    texts, entities = torch.randn(4, 4), torch.randn(3, 5)
    mentions = [["c", "unknown"], ["a", "c"], []]
    article = Subgraph(
        "id", "Title", [Paragraph(row, f"Text {row}", found) for row, found in enumerate(mentions)]
    )
    vectors = EntityVectors(["a", "b", "c"], entities.numpy(), [], np.zeros(0))
    graphs = ArticleGraphs.of(Inputs([read(article, {}, options)], lambda _: texts.numpy(), vectors))
    model = KGAP(4, 5, 0, 3, options).eval()

    nodes = [*leaky_relu(model.text(texts)), *leaky_relu(model.entity(entities[[2, 0]]))]
    edges = {relation: pairs for relation, pairs in EDGES.items() if relation != without}
    for module in model.layers:
        nodes = [EQUATIONS[layer](module, nodes, i, edges) for i in range(6)]
    expected = model.output(sum(nodes[1:4]) / 3)
    inputs = [*model.text.parameters(), *model.entity.parameters()]
    gradients = torch.autograd.grad(expected.square().sum(), inputs, materialize_grads=True)
    # Nodes that only fill up a batch change nothing.
    for multiple in (1, 8):
        found = model(graphs.batch(np.array([0]), np.zeros(0, int), multiple=multiple))
        torch.testing.assert_close(found[0], expected, atol=1e-4, rtol=1e-4)
        torch.testing.assert_close(
            torch.autograd.grad(found.square().sum(), inputs, materialize_grads=True),
            gradients,
            atol=1e-4,
            rtol=1e-4,
        )


def test_the_creator_networks_two_levels_of_attention():
    kinds, pairs = [0, 0, 0, 1, 1, 2], [(0, 3), (0, 4), (1, 3), (0, 5), (1, 5)]
    layer, h = DualAttention(4, 3), torch.randn(6, 4)
    expected = []
    for v in range(6):
        near = [v, *around(v, pairs)]
        present = sorted({kinds[j] for j in near})
        means = {kind: h[[j for j in near if kinds[j] == kind]].mean(0) for kind in present}
        scores = [layer.by_kind[:, kind].flatten() @ torch.cat([h[v], means[kind]]) for kind in present]
        alpha = dict(zip(present, leaky_relu(torch.stack(scores)).softmax(0), strict=True))
        scores = [layer.by_node.flatten() @ (alpha[kinds[j]] * torch.cat([h[v], h[j]])) for j in near]
        sent = torch.stack([layer.transforms[kinds[j]](h[j]) for j in near])
        expected.append(leaky_relu(torch.stack(scores)).softmax(0) @ sent)
    edges = torch.tensor(pairs).T
    torch.testing.assert_close(
        layer(h, [3, 2, 1], torch.cat([edges, edges.flip(0)], dim=1)), torch.stack(expected)
    )


@pytest.mark.parametrize("method", ["lstm", "mean", "max", "sum"])
def test_fusion_follows_its_equation_and_ignores_what_is_masked(method):
    fusion, attributes = Fusion(4, method), torch.randn(1, 3, 4)
    expected = {
        "lstm": lambda: fusion.lstm(attributes)[0].mean(1),
        "mean": lambda: attributes.mean(1),
        "max": lambda: attributes.amax(1),
        "sum": lambda: attributes.sum(1),
    }
    torch.testing.assert_close(fusion(attributes, torch.ones(1, 3, dtype=bool)), expected[method]())
    present = torch.tensor([[True, False, True]])
    torch.testing.assert_close(
        fusion(attributes + 9 * ~present[..., None], present), fusion(attributes, present)
    )


CLAIM = Skeleton(1, "SVO", "back", [("S", [(0, 8)]), ("V", [(9, 13)]), ("Od", [(14, 20), (21, 26)])])
STATEMENT = Subgraph(
    "id", "balan", [Paragraph(0, "dorop."), Paragraph(1, "Senators back unions wages.")], skeletons=[CLAIM]
)


def test_bertgraph_pools_each_nodes_tokens_and_convolves_four_times(tiny_encoder):
    tokenizer, encoder = load_pretrained(tiny_encoder, torch.float32)
    model = BERTGraph(encoder, 3, CategoryOptions(hidden=5, with_text=False)).eval()
    batch = Batch.of([TextGraph.of(STATEMENT, tokenizer, 100)], 0, torch.device("cpu"))
    # [CLS] balan dorop . senators back unions wages . [SEP]
    tokens = encoder(batch.ids).last_hidden_state[0]
    nodes = [tokens[4], tokens[5], tokens[6:8].mean(0)]
    assert len(model.layers) == 4
    for layer in model.layers:
        nodes = [kipf(layer, nodes, i, [(0, 1), (1, 2)]).relu() for i in range(3)]
    torch.testing.assert_close(model(batch)[0], model.output(sum(nodes) / 3), atol=1e-5, rtol=1e-4)


def test_the_adapter_finds_a_node_in_a_later_window_and_copes_without_tuples(tiny_encoder):
    tokenizer, _ = load_pretrained(tiny_encoder, torch.float32)
    long = replace(STATEMENT, paragraphs=[Paragraph(0, "dorop " * 700), STATEMENT.paragraphs[1]])
    graph = TextGraph.of(long, tokenizer, 1000)
    assert len(graph.windows) == 2
    assert tokenizer.decode(torch.cat(graph.windows)[graph.parts[0]]) == "senators back unions wages"
    for bare in (
        TextGraph.of(long, tokenizer, 100),
        TextGraph.of(replace(STATEMENT, skeletons=[]), tokenizer, 100),
    ):
        assert (bare.nodes, bare.parts.shape[1]) == (1, len(bare.windows[0]))


@pytest.mark.parametrize(("fine_tune", "layers"), [("full", {"0", "1"}), ("last", {"1"}), ("frozen", set())])
def test_which_encoder_layers_are_tuned(tiny_encoder, fine_tune, layers):
    _, encoder = load_pretrained(tiny_encoder, torch.float32)
    BERTGraph(encoder, 2, CategoryOptions(fine_tune=fine_tune))
    tuned = (name for name, weights in encoder.encoder.layer.named_parameters() if weights.requires_grad)
    assert {name[0] for name in tuned} == layers
