"""What every model must do: learn a planted signal, load to the same answers, and not depend on its batch."""

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from politigraph.core.errors import UnavailableError
from politigraph.core.progress import silent
from politigraph.models.device import with_smaller_batches
from politigraph.models.embeddings import fitting
from politigraph.models.embeddings.methods import METHODS
from politigraph.models.options import READERS, EmbeddingOptions
from politigraph.models.perspective.ensemble import Ensemble
from politigraph.models.perspective.lessons import prepare
from politigraph.models.runs import WEIGHTS, Runs

import made_up
from made_up import DEVICES

SMALL = {"hidden": 16, "inner_folds": 1, "dropout": 0.1, "learning_rate": 0.01}
KGAP = {"members": "kgap", "epochs": 6, "dimensions": 8}
NETWORK = {"members": "network", "epochs": 30, "attribute_width": 8, "walks": 2}
TUNED = {"epochs": 8, "encoder_learning_rate": 0.002}
MODELS = [
    ("perspective", {"epochs": 4, "dimensions": 8}),
    *(("perspective", {"members": name}) for name in ("words", "vectors", "actors", "portrayal", "style")),
    *(("perspective", KGAP | {"layer": name}) for name in ("gated_rgcn", "rgcn", "gcn", "gat", "graphsage")),
    ("perspective", KGAP | {"hidden": 384, "epochs": 3, "learning_rate": 0.001}),
    ("perspective", KGAP | {"layers": 0, "without_edges": "para_ent", "random_entities": True}),
    ("perspective", KGAP | {"keep_triples": 0.5, "keep_mentions": 0.5, "method": "hole", "facts": False}),
    ("creators", {"members": "bylines"}),
    *(("creators", NETWORK | {"fusion": name}) for name in ("lstm", "mean", "max", "sum")),
    ("creators", NETWORK | {"attributes": "description,posts", "transductive": True, "labelled_share": 0.5}),
    *(("category", TUNED | {"architecture": name}) for name in ("bertgraph", "bert", "gcn", "graphconv")),
    *(("category", TUNED | {"fine_tune": name, "with_text": False}) for name in ("last", "frozen")),
]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(("model", "fields"), MODELS, ids=[f"{model} {fields}" for model, fields in MODELS])
def test_a_reader(model, fields, device, tiny_encoder, offline, tmp_path):
    examples, settings = made_up.examples(150), offline.model_copy(update={"device": device})
    prepared = prepare(examples, settings, READERS[model](**SMALL | fields, encoder=tiny_encoder), silent)
    lesson, (train, test) = prepared.lesson, np.split(np.arange(150), [120])
    ensemble, _ = Ensemble.fit(lesson, train, prepared.splitter.inner(train, 1), silent)
    together = ensemble.judge(lesson.inputs, test).probabilities
    assert np.mean(together.argmax(1) == lesson.truth[test]) >= 0.85

    alone = [ensemble.judge(lesson.inputs, test[[row]]).probabilities[0] for row in range(5)]
    np.testing.assert_allclose(alone, together[:5], atol=2e-3)

    ensemble.write(tmp_path, {})
    on_a_cpu, _ = Ensemble.read(tmp_path, lesson.options, torch.device("cpu"))
    lesson.inputs.background = np.arange(150) if fields.get("transductive") else train
    np.testing.assert_allclose(on_a_cpu.judge(lesson.inputs, test).probabilities, together, atol=0.01)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("method", METHODS)
def test_embeddings(method, device, fit, offline):
    examples = made_up.examples(0)
    options = EmbeddingOptions(method=method, dimensions=32, epochs=40, learning_rate=0.03)
    run = fit(examples, options, device)
    assert run.metrics["mrr"] > run.metrics["frequency_mrr"] + 0.1
    assert set(run.details["by_relation"]) == {relation for _, relation, _ in examples.triples}

    again = fitting.fit(examples.triples, options, run.details["epochs"], torch.device(device))
    saved = load_file(Runs(offline).folder_of(run.id) / WEIGHTS)
    torch.testing.assert_close(saved, again.tensors, atol=0 if device == "cpu" else 0.05, rtol=0)

    triples = again.vocabulary.mapped(examples.triples[:7]).to(device)
    for for_head, theirs in (
        (False, again.model.score_t(triples[:, :2])),
        (True, again.model.score_h(triples[:, 1:])),
    ):
        ours = again.logits(triples, for_head)
        torch.testing.assert_close(
            torch.cat([again.logits(one, for_head) for one in triples[:, None]]), ours, atol=0.01, rtol=0
        )
        torch.testing.assert_close(ours / again.method.sharpness, theirs, atol=5e-3, rtol=1e-3)


@pytest.mark.parametrize("model", READERS)
def test_the_same_seed_and_data_give_the_same_run_and_another_seed_does_not(
    model, tiny_encoder, fit, offline
):
    def weights(seed):
        run = fit(made_up.examples(40), READERS[model](**SMALL, encoder=tiny_encoder, epochs=2, seed=seed))
        return (Runs(offline).folder_of(run.id) / WEIGHTS).read_bytes()

    assert weights(1) == weights(1) != weights(2)


@pytest.mark.parametrize("device", DEVICES)
def test_a_batch_that_does_not_fit_goes_in_parts_to_the_same_step(device):
    def step(room):
        weight = torch.ones(3, device=device, requires_grad=True)

        def loss_of(rows):
            if len(rows) > room:
                if device == "cpu":
                    raise torch.OutOfMemoryError
                torch.empty(2**42, device=device)
            return (rows * weight).square().sum()

        with_smaller_batches(
            torch.optim.SGD([weight], 0.1), loss_of, torch.arange(24.0, device=device).view(8, 3)
        )
        return weight

    torch.testing.assert_close(step(room=3), step(room=8))
    with pytest.raises(UnavailableError, match="too little memory"):
        step(room=0)
