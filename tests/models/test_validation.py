import pytest
import torch

from politigraph.kg.subgraphs import Labelled
from politigraph.models.calibration import best_temperature, earns_confidence
from politigraph.models.splits import given_splits, make_splits
from politigraph.models.weighting import article_weights


def articles(publishers, count=60):
    return [
        Labelled(str(row), "perspective", "ab"[row % 2], publisher=f"p{row % publishers}", fold=row % 3)
        for row in range(count)
    ]


def test_no_publisher_is_on_both_sides_of_a_split():
    rows = articles(publishers=20)
    splits, scored_on = make_splits(rows, seed=0)
    assert (len(splits), scored_on) == (5, "unseen publishers")
    for train, test in splits:
        assert {rows[row].publisher for row in train}.isdisjoint(rows[row].publisher for row in test)


def test_with_too_few_publishers_or_articles_the_splits_say_so():
    assert make_splits(articles(publishers=2), seed=0)[1] == "unseen articles"
    assert make_splits(articles(publishers=2, count=8), seed=0) == ([], "none")


def test_a_corpus_keeps_its_own_folds():
    assert given_splits(articles(publishers=2, count=4)) == [
        ([1, 2], [0, 3]),
        ([0, 2, 3], [1]),
        ([0, 1, 3], [2]),
    ]


SURE = torch.tensor([[5.0, 0.0]] * 40)
MANY_PUBLISHERS = articles(publishers=40, count=40)


def test_a_model_that_is_sure_but_right_only_half_the_time_is_softened_and_never_confident():
    truth = torch.tensor([0, 1] * 20)
    assert (SURE / best_temperature(SURE, truth, torch.ones(40))[0]).softmax(1).max() < 0.6
    assert not earns_confidence(SURE.softmax(1), truth, MANY_PUBLISHERS)


def test_confidence_must_be_borne_out_on_many_publishers():
    truth = torch.zeros(40, dtype=torch.long)
    assert earns_confidence(SURE.softmax(1), truth, MANY_PUBLISHERS)
    assert not earns_confidence(SURE.softmax(1), truth, articles(publishers=3, count=40))


def test_labels_that_belong_to_publishers_never_earn_confidence():
    truth = torch.zeros(40, dtype=torch.long)
    assert not earns_confidence(SURE.softmax(1), truth, articles(publishers=20, count=40))
    assert earns_confidence(SURE.softmax(1), truth, articles(publishers=21, count=40))


def test_labels_count_the_same_and_a_publisher_counts_as_the_root_of_its_size():
    rows = [("a", "large")] * 9 + [("a", "small"), ("b", "other")]
    weights = article_weights([Labelled("id", "perspective", *row) for row in rows])
    assert weights[:10].sum() == pytest.approx(weights[10])
    assert weights[:9].sum() == pytest.approx(3 * weights[9])
    assert article_weights([Labelled("id", "perspective", label) for label in "aab"]).tolist() == [1, 1, 1]
