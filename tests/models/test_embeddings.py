import pytest
import torch
from pykeen.nn.modules import RotatEInteraction

from politigraph.core.progress import silent
from politigraph.kg.subgraphs import read_triples
from politigraph.models.embedding_runs import entity_vectors, train_embeddings
from politigraph.models.embeddings import Embeddings, hold_out
from politigraph.models.options import EmbeddingOptions
from politigraph.models.rotation import RealRotatE
from politigraph.models.runs import Runs

CPU = torch.device("cpu")


@pytest.mark.parametrize("method", ["transe", "rotate"])
def test_training_on_neo4j_ranks_held_out_facts_far_above_chance(graph, settings, method):
    run = train_embeddings(graph, settings, EmbeddingOptions(method=method, dimensions=50, epochs=10), silent)
    assert run.metrics["mrr"] > 0.1
    assert run.metrics["hits_at_1"] <= run.metrics["hits_at_3"] <= run.metrics["hits_at_10"]
    assert run.details["held_out"] == pytest.approx(run.details["triples"] / 10, rel=0.15)


def test_held_out_facts_are_not_trained_on_and_stay_held_out_as_the_graph_grows(graph):
    triples = read_triples(graph)
    kept, held_out = hold_out(triples)
    assert sorted(kept + held_out) == triples == sorted(set(triples))
    assert set(held_out) <= set(hold_out([*triples, ("new", "from", "texas")])[1])


def test_a_sparse_graph_holds_nothing_out_and_still_trains():
    chain = [(f"e{number}", "made_inverse", f"f{number}") for number in range(200)]
    assert hold_out(chain)[1] == []
    assert Embeddings(chain, EmbeddingOptions(epochs=1), CPU).fit().entity_vectors.shape == (400, 200)


def test_kgap_gets_the_active_vectors_unless_the_facts_have_changed(graph, settings):
    runs, triples = Runs(settings), read_triples(graph)
    runs.activate(train_embeddings(graph, settings, EmbeddingOptions(dimensions=8, epochs=1), silent).id)
    stages = []
    entity_vectors(triples, runs, CPU, lambda stage, *_: stages.append(stage))
    assert stages == []
    fresh = entity_vectors([*triples, ("new", "from", "texas")], runs, CPU, silent)
    assert fresh.vectors[fresh.rows["new"]].shape == (8,)


@pytest.mark.parametrize(("heads", "tails"), [((3, 1), (3, 1)), ((3, 1), (1, 7)), ((1, 7), (3, 1))])
def test_real_rotation_scores_as_pykeen_does(heads, tails):
    h, t = (torch.randn(*shape, 4, dtype=torch.cfloat) for shape in (heads, tails))
    r = torch.polar(torch.ones(3, 1, 4), torch.randn(3, 1, 4))
    torch.testing.assert_close(RealRotatE()(h, r, t), RotatEInteraction()(h, r, t), atol=1e-4, rtol=1e-4)
