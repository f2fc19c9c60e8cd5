import json

import pytest

from politigraph.core.errors import ConflictError, NewerFormatError, NotFoundError
from politigraph.models.options import EmbeddingOptions, PerspectiveOptions
from politigraph.models.runs import Runs
from politigraph.models.trainer import take_over, why_not_active

import made_up

GOOD = EmbeddingOptions(dimensions=16, epochs=30, learning_rate=0.03)
UNTRAINED = EmbeddingOptions(dimensions=2, epochs=1, learning_rate=1e-6)
WORDS = PerspectiveOptions(members="words")


@pytest.fixture
def runs(offline):
    return Runs(offline)


def test_a_run_says_how_it_was_made_and_holds_no_pickle(fit, runs):
    run = runs.get(fit(made_up.examples(0), GOOD).id)
    assert (run.options["seed"], run.active, set(run.curves)) == (0, False, {"loss", "validation_mrr"})
    assert {"torch", "pykeen"} <= run.libraries.keys()
    assert {path.suffix for path in runs.folder_of(run.id).iterdir()} == {".json", ".safetensors"}


def test_clearly_worse_embeddings_take_over_only_if_the_user_insists(fit, runs):
    examples = made_up.examples(0)
    good = take_over(runs, fit(examples, GOOD), force=False)
    alike = take_over(runs, fit(examples, GOOD), force=False)
    assert (alike.active, alike.trial.against, alike.trial.new) == (True, good.id, alike.trial.active)
    poor = take_over(runs, fit(examples, UNTRAINED), force=False)
    assert (poor.active, runs.get(alike.id).active) == (False, True)
    assert "did not take over" in why_not_active(poor)
    assert take_over(runs, poor, force=True).active


def test_a_clearly_worse_classifier_is_tried_on_articles_that_neither_trained_on(fit, runs):
    examples = made_up.examples(400, signal=False)
    good = take_over(runs, fit(examples, PerspectiveOptions(members="actors")), force=False)
    assert good.active
    assert sum(good.details["labels"].values()) + good.details["held_out"] <= 400
    poor = take_over(runs, fit(examples, WORDS), force=False)
    assert (poor.active, poor.trial.items, poor.trial.active) == (False, good.details["held_out"], 1)


def test_rolling_back_retraces_the_activations_and_only_an_unused_run_can_be_deleted(fit, runs):
    first, second, third = (runs.activate(fit(made_up.examples(12), WORDS).id).id for _ in range(3))
    with pytest.raises(ConflictError, match="not active"):
        runs.roll_back(first)
    for protected in (third, "starter"):
        with pytest.raises(ConflictError):
            runs.delete(protected)
    runs.delete(second)
    with pytest.raises(NotFoundError):
        runs.get(second)
    assert runs.roll_back(third).id == first
    assert runs.roll_back(first).id == "starter"
    with pytest.raises(ConflictError, match="before the starter"):
        runs.roll_back("starter")


def test_runs_are_compared_by_their_figures_and_the_options_that_differ(fit, runs):
    one, other = (
        fit(made_up.examples(0), EmbeddingOptions(dimensions=4, epochs=epochs)) for epochs in (1, 2)
    )
    found = runs.compare([one.id, other.id])
    assert (found.same_data, found.options) == (True, {"epochs": [1, 2]})
    assert found.metrics["mrr"] == [one.metrics["mrr"], other.metrics["mrr"]]


def test_a_classifier_keeps_the_embeddings_that_it_was_trained_with(fit, runs, tiny_encoder, judge_of):
    examples = made_up.examples(20)
    embeddings = runs.activate(fit(examples, EmbeddingOptions(dimensions=4, epochs=1)).id)
    run = fit(examples, PerspectiveOptions(members="kgap", encoder=tiny_encoder, epochs=1, inner_folds=1))
    assert run.details["embeddings"] == embeddings.id
    before = judge_of(run).judged(examples.subgraphs, examples.around).probabilities
    runs.activate(fit(examples, EmbeddingOptions(dimensions=6, epochs=1, seed=1)).id)
    runs.delete(embeddings.id)
    assert (judge_of(run).judged(examples.subgraphs, examples.around).probabilities == before).all()


def test_a_run_from_a_newer_release_is_refused(runs):
    (folder := runs.folder_of("later")).mkdir()
    (folder / "run.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(NewerFormatError):
        runs.activate("later")
