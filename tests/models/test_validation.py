import torch

from politigraph.kg.subgraphs import Labelled
from politigraph.models.calibration import best_temperature, earns_confidence
from politigraph.models.splits import given_splits, make_splits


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


def test_a_model_that_is_sure_but_right_only_half_the_time_is_softened_and_never_confident():
    logits, truth = torch.tensor([[5.0, 0.0]] * 40), torch.tensor([0, 1] * 20)
    assert (logits / best_temperature(logits, truth)[0]).softmax(1).max() < 0.6
    assert not earns_confidence(logits.softmax(1), truth)
    assert earns_confidence(logits.softmax(1), torch.zeros(40, dtype=torch.long))
