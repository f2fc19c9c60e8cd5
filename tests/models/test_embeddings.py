import random
from dataclasses import replace

import pytest
import torch
from pykeen.evaluation import RankBasedEvaluator

from politigraph.api.status import read_status
from politigraph.core.progress import silent
from politigraph.kg.subgraphs import read_triples
from politigraph.kg.vectors import Top
from politigraph.models.embeddings import embeddings
from politigraph.models.embeddings.fitting import fit as fit_embeddings
from politigraph.models.embeddings.fitting import rank
from politigraph.models.embeddings.ranking import hold_out, metrics_of
from politigraph.models.embeddings.served import guesses, similar, suggestions
from politigraph.models.options import EmbeddingOptions, PerspectiveOptions
from politigraph.models.runs import Runs
from politigraph.models.trainer import retrain

import made_up
from desk import Desk
from support import labelled_articles, store

CPU = torch.device("cpu")
SMALL = EmbeddingOptions(dimensions=16, epochs=30, learning_rate=0.03)
LOST = ("person-0", "affiliated_to", "left-party")


@pytest.mark.parametrize("method", ["transe", "rotate", "distmult", "hole"])
def test_the_precision_of_a_large_graphs_batches_learns_as_well(method, monkeypatch):
    kept, held_out = hold_out(sorted(made_up.facts()))
    options, found = SMALL.model_copy(update={"method": method}), []
    monkeypatch.setattr(embeddings, "has_fast_bfloat16", lambda _: True)
    for most in (embeddings.MOST_BATCH, embeddings.LEAST_BATCH):
        monkeypatch.setattr(embeddings, "MOST_BATCH", most)
        found.append(metrics_of(rank(fit_embeddings(kept, options, 30, CPU), kept, held_out).ranks)["mrr"])
    assert found[1] > found[0] - 0.03


def test_held_out_facts_are_not_trained_on_and_stay_held_out_as_the_graph_grows(graph):
    triples = read_triples(graph)
    kept, held_out = hold_out(triples)
    assert sorted(kept + held_out) == triples == sorted(set(triples))
    assert len(held_out) == pytest.approx(len(triples) / 10, rel=0.15)
    assert set(held_out) <= set(hold_out([*triples, ("new", "from", "texas")])[1])


def test_a_sparse_graph_holds_nothing_out_and_still_trains(fit):
    chain = [(f"e{number}", "from", f"f{number}") for number in range(200)]
    run = fit(replace(made_up.examples(0), triples=chain), EmbeddingOptions(epochs=1))
    assert (run.metrics, run.details["entities"]) == ({}, 400)
    assert "skipped" in run.note


def test_ranks_are_filtered_as_pykeen_filters_them():
    kept, held_out = hold_out(sorted(made_up.facts()))
    model = fit_embeddings(kept, SMALL, 3, CPU)
    known, asked = map(model.vocabulary.mapped, (kept, held_out))
    theirs = RankBasedEvaluator().evaluate(
        model.model, asked, additional_filter_triples=[known], batch_size=64, use_tqdm=False
    )
    assert metrics_of(rank(model, kept, held_out).ranks)["mrr"] == pytest.approx(
        theirs.get_metric("mrr"), abs=0.005
    )


def test_planted_wrong_facts_are_among_the_most_suspect(fit, offline):
    examples = made_up.examples(0)
    numbers = random.Random(0).sample(range(120), 8)
    wrong = {(f"person-{number}", "from", f"{(number + 1) % 6}-state") for number in numbers}
    run = fit(replace(examples, triples=sorted({*examples.triples, *wrong})), SMALL)
    suspects = [guess[:3] for guess in guesses(Runs(offline).folder_of(run.id), "suspects")]
    assert len(wrong.intersection(suspects[:20])) >= 6


@pytest.fixture
def world(blank, blank_settings):
    desk = Desk(blank)
    desk.load("".join("\t".join(fact) + "\n" for fact in made_up.facts() if fact != LOST), name="facts.tsv")
    retrain(blank, blank_settings, SMALL, silent)
    return desk, Runs(blank_settings)


def test_similar_entities_are_of_one_kind_and_follow_the_active_run(world, blank, blank_settings):
    desk, runs = world
    changes = len(desk.history())
    first = similar(blank, runs, "person-7", Top(limit=5))
    assert [int(one.entity.id.split("-")[1]) % 6 for one in first.similar] == [1] * 5
    assert [one.entity.id for one in similar(blank, runs, "left-party", Top()).similar] == ["right-party"]

    (other,) = retrain(blank, blank_settings, EmbeddingOptions(dimensions=3, epochs=1, force=True), silent)
    assert len(similar(blank, runs, "person-7", Top(limit=5)).similar) == 5
    runs.roll_back(other.id)
    assert similar(blank, runs, "person-7", Top(limit=5)) == first
    assert len(desk.history()) == changes

    desk.person("Ada Vale")
    assert "Train them again" in similar(blank, runs, "Ada Vale", Top()).note
    assert read_status(blank, blank_settings).edits_behind == {"embeddings": 1}


def test_a_missing_party_is_suggested_and_proposed_until_an_analyst_has_spoken(world, blank):
    desk, runs = world

    def suggested():
        found = suggestions(blank, runs, "person-0", Top(limit=100)).suggestions
        assert all(one.tail.type in blank.schema.relations[one.relation].tail for one in found)
        return [(one.head.id, one.relation, one.tail.id) for one in found]

    assert suggested()[0] == LOST
    (proposal,) = desk.proposals(kind="fact")
    rejection = desk.decide(proposal, "rejected")
    assert LOST not in suggested()
    desk.undo(rejection)
    desk.decide(proposal, "accepted")
    assert desk.fact("person-0", "affiliated_to").entity.id == "left-party"
    assert LOST not in suggested()
    desk.retract("person-0", "affiliated_to")
    assert LOST not in suggested()


def test_accepting_a_suspect_retracts_it(world, blank, blank_settings):
    desk, _ = world
    desk.add("person-3", "affiliated_to", "left-party", source="a slip")
    retrain(blank, blank_settings, SMALL, silent)
    (proposal,) = (
        one for one in desk.proposals(kind="suspect") if one.entities == ["person-3", "left-party"]
    )
    desk.decide(proposal, "accepted")
    assert desk.fact("person-3", "affiliated_to").entity.id == "right-party"


def test_one_request_retrains_the_embeddings_and_then_what_uses_them(
    desk, blank, blank_settings, tiny_encoder
):
    store(blank, labelled_articles(6))
    store(blank, labelled_articles(6), "other", task="tone")
    retrain(blank, blank_settings, PerspectiveOptions(members="kgap", encoder=tiny_encoder, epochs=1), silent)
    retrain(blank, blank_settings, PerspectiveOptions(members="words", task="tone"), silent)
    embeddings, dependent = retrain(
        blank, blank_settings, EmbeddingOptions(epochs=1, dependents=True), silent
    )
    assert (dependent.task, dependent.active, dependent.details["embeddings"]) == (
        "perspective",
        True,
        embeddings.id,
    )
