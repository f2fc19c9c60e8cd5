import random
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import f1_score

from politigraph.core.errors import InvalidInputError
from politigraph.core.progress import silent
from politigraph.kg.news.labels import Labelled
from politigraph.models.evaluation.cross_validation import cross_validate
from politigraph.models.evaluation.plot import plot_calibration
from politigraph.models.evaluation.scores import reliability, score_with_intervals
from politigraph.models.evaluation.splits import Splitter
from politigraph.models.evaluation.weighting import article_weights
from politigraph.models.options import PerspectiveOptions, Protocol
from politigraph.models.perspective.calibration import Calibration
from politigraph.models.perspective.lessons import prepare
from politigraph.models.perspective.stack import HeldOut, Scores, Stack
from politigraph.models.text.copies import sketch_of, stories_of

import made_up


@pytest.fixture
def evaluate(tiny_encoder, offline):
    def run(examples, folds, **fields):
        small = {"encoder": tiny_encoder, "epochs": 2, "hidden": 8, "random_entities": True, "inner_folds": 2}
        options = PerspectiveOptions(**small | fields)
        return cross_validate(prepare(examples, offline, options, silent), Protocol(folds=folds), silent)

    return run


def test_a_real_signal_is_found_and_reported_beside_the_baselines(evaluate, tmp_path):
    found = evaluate(made_up.examples(240), "publishers", members="words,vectors")
    assert (found.unseen_publishers, found.metrics.articles) == (True, 240)
    assert found.metrics.macro_f1 > 0.95 > 0.6 > found.baselines["majority"].accuracy
    assert found.baselines["tfidf"].accuracy > 0.9
    assert np.sum(found.confusion) == 240
    assert ([step.member for step in found.steps], list(found.calibration)) == (
        ["words", "vectors"],
        ["unseen"],
    )
    plot_calibration(found, tmp_path / "plot.svg")
    assert "Unseen publishers" in (tmp_path / "plot.svg").read_text()


def test_shuffled_labels_score_at_chance_and_earn_no_confidence(evaluate):
    labels = random.Random(0).sample(["left", "right"] * 200, 400)
    found = evaluate(made_up.examples(400, label_of=labels.__getitem__), "random")
    assert found.metrics.accuracy_interval[0] < 0.5
    assert found.metrics.accuracy < 0.57
    assert sum(one.confident for one in found.calibration.values()) == 0


def test_a_fold_is_scored_by_a_model_that_never_saw_it(evaluate):
    """The second fold has the labels swapped, so only a leak could get either fold right."""
    examples = made_up.examples(120, label_of=lambda row: made_up.side_of(row + row // 60))
    examples.articles[:] = [replace(one, fold=row // 60) for row, one in enumerate(examples.articles)]
    found = evaluate(examples, "auto", members="words,style,vectors")
    assert (found.folds_by, len(found.folds)) == ("given", 2)
    assert found.metrics.accuracy < 0.1


def splitter(publishers, count=400, stories=None):
    articles = [Labelled(str(row), "task", "ab"[row % 2], f"p{row % publishers}") for row in range(count)]
    return Splitter(articles, np.arange(count) if stories is None else stories, 0)


def test_neither_a_publisher_nor_a_story_is_on_both_sides_outside_or_inside():
    stories = np.arange(400) - (np.arange(400) % 7 == 3)
    splits = splitter(20, stories=stories)
    outer, kind = splits.outer("auto")
    assert (kind, sorted(np.concatenate([test for _, test in outer]))) == ("publishers", list(range(400)))
    inner = splits.inner(outer[0][0], None)
    assert set(inner.rows) <= set(outer[0][0])
    for train, test in outer + inner.splits:
        assert set(train % 20).isdisjoint(test % 20)
        assert set(stories[train]).isdisjoint(stories[test])


def test_with_too_few_publishers_or_articles_the_splits_say_so():
    assert splitter(2).outer("auto")[1] == "random"
    for splits, kind, cause in (
        (splitter(2), "publishers", "5 publishers"),
        (splitter(2, 8), "auto", "5 different"),
    ):
        with pytest.raises(InvalidInputError, match=cause):
            splits.outer(kind)


def test_wire_copy_with_a_new_lead_is_one_story_and_a_shared_quotation_is_not():
    def text(seed):
        return " ".join(random.Random(seed).choices(made_up.FILLER, k=100))

    wire = [text(1), text(2), text(3), text(4)]
    articles = [
        wire,
        [text(5), text(6), wire[0]],
        ["A new lead.", *wire[:3], wire[3].upper()],
        ["Short."],
        ["Brief."],
    ]
    assert stories_of([sketch_of(one) for one in articles]).tolist() == [0, 1, 0, 3, 4]


def test_scores_agree_with_scikit_learn_and_publishers_widen_the_interval():
    truth, units = np.arange(600) % 3, np.arange(600) // 60
    predicted = np.where(units < 6, truth, 0)
    by_article, by_publisher = (score_with_intervals(truth, predicted, one) for one in (None, units))
    assert by_article.macro_f1 == pytest.approx(f1_score(truth, predicted, average="macro"), abs=1e-4)
    assert np.ptp(by_publisher.accuracy_interval) > 3 * np.ptp(by_article.accuracy_interval)


def test_calibration_error_and_opposite_sides_are_counted():
    chances = np.array([[0.05, 0.9, 0.05]] * 4)
    found = reliability(np.array([1, 1, 2, 0]), chances, np.ones(4, bool), ["center", "left", "right"])
    assert (found.expected_calibration_error, found.confident_and_right, found.opposite) == (0.4, 2, 1)


SURE, EVEN = np.array([[5.0, 0.0]] * 200), np.ones(200)


def test_a_model_that_is_sure_but_right_only_half_the_time_is_softened_and_never_confident():
    calibration = Calibration.fit(SURE, np.arange(200) % 2, EVEN, np.arange(200))
    assert calibration.probabilities(SURE).max() < 0.56
    assert calibration.threshold is None


def test_confidence_must_be_borne_out_on_many_publishers():
    truth = np.zeros(200, int)
    assert Calibration.fit(SURE, truth, EVEN, np.arange(200) % 40).threshold == 0.75
    assert Calibration.fit(SURE, truth, EVEN, np.arange(200) % 3).threshold is None


def test_labels_count_the_same_and_a_publisher_counts_as_the_root_of_its_size():
    weights = article_weights(np.array([0] * 9 + [1, 2]), np.array([0] * 10 + [1]))
    assert weights[:10].sum() == pytest.approx(weights[10])
    assert weights[:9].sum() == pytest.approx(3 * weights[9])


def test_the_labels_of_a_few_held_out_publishers_bias_no_reading(tiny_encoder, offline):
    options = PerspectiveOptions(members=["words"], encoder=tiny_encoder, balance=False)
    lesson = prepare(made_up.examples(120), offline, options, silent).lesson
    # Three left publishers and one right, of a corpus that is half and half, and scores that say nothing.
    rows = np.flatnonzero(np.isin(np.arange(120) % 12, [0, 2, 4, 1]))
    scores = Scores(np.zeros((len(rows), 1, 2)), np.zeros(len(rows)))
    stack = Stack.fit(lesson, HeldOut(rows, scores, np.zeros(len(rows), bool), np.arange(120)))
    np.testing.assert_allclose(stack.judge(scores, np.zeros(len(rows), bool)).probabilities, 0.5, atol=0.01)
