import json

import pytest

from politigraph.core.errors import InvalidInputError, NewerFormatError
from politigraph.core.progress import silent
from politigraph.kg.articles import Article
from politigraph.kg.counts import count
from politigraph.models.analysis import Analyzer
from politigraph.models.options import EmbeddingOptions, PerspectiveOptions
from politigraph.models.perspective_runs import evaluate
from politigraph.models.runs import Runs
from politigraph.models.trainer import train

from support import ARTICLE, labelled_articles, store

QUICK = PerspectiveOptions(hidden=32, epochs=8)


@pytest.fixture
def activate(graph, settings):
    def train_and_activate(options):
        return Runs(settings).activate(train(graph, settings, options, silent).id)

    train_and_activate(EmbeddingOptions(dimensions=8, epochs=1))
    return train_and_activate


def verdicts(analyzer, rows):
    return [analysis.perspective for analysis in analyzer.analyze([Article(**row) for row in rows])]


def test_the_starter_model_judges_an_article_declines_a_scrap_and_stores_nothing(graph, settings):
    judged, declined = Analyzer(graph, settings).analyze(
        [Article(**ARTICLE), Article(text="Ted Cruz spoke.")]
    )
    assert list(judged.perspective.probabilities) == ["center", "left", "right"]
    assert sum(judged.perspective.probabilities.values()) == pytest.approx(1, abs=1e-3)
    assert (declined.perspective.label, declined.perspective.confident) == (None, False)
    assert "words" in declined.perspective.reason
    assert [mention.text for mention in declined.mentions] == ["Ted Cruz"]
    assert count(graph).articles == 0


def test_a_new_run_learns_takes_over_keeps_its_vectors_and_can_be_rolled_back(graph, settings, activate):
    rows, analyzer = list(labelled_articles(110)), Analyzer(graph, settings)
    unseen = rows[100:]
    store(graph, rows[:100])
    run = activate(QUICK)
    assert run.details["scored_on"] == "unseen publishers"
    answers = verdicts(analyzer, unseen)
    assert [(answer.label, answer.run) for answer in answers] == [(row["label"], run.id) for row in unseen]

    activate(EmbeddingOptions(dimensions=4, epochs=1, seed=1))
    assert verdicts(Analyzer(graph, settings), unseen) == answers

    Runs(settings).activate("starter")
    assert verdicts(analyzer, unseen)[0].run == "starter"


def test_a_tiny_corpus_for_another_task_is_reported_apart_and_never_confident(graph, settings, activate):
    store(graph, labelled_articles(4), task="tone")
    assert "skipped" in activate(QUICK).note
    (analysis,) = Analyzer(graph, settings).analyze([Article(**ARTICLE)])
    assert (analysis.perspective.run, analysis.other_tasks["tone"].confident) == ("starter", False)


def test_evaluation_scores_a_fold_with_a_model_that_never_saw_it_and_keeps_no_run(graph, settings, activate):
    """The second fold has the labels swapped, so only a leak could get either fold right."""
    rows = list(labelled_articles(120))
    swapped = [row | {"label": "left" if row["label"] == "right" else "right"} for row in rows[60:]]
    for fold, part in enumerate((rows[:60], swapped)):
        store(graph, part, "mine", fold=fold)
    before = Runs(settings).all()
    result = evaluate(graph, settings, QUICK.model_copy(update={"corpus": "mine"}), silent)
    assert (result.articles, len(result.folds)) == (120, 2)
    assert result.metrics["accuracy"] < 0.1
    assert Runs(settings).all() == before


@pytest.mark.parametrize(
    ("rows", "corpus", "cause"),
    [
        ([ARTICLE], None, "no labelled articles"),
        ([ARTICLE | {"label": "left"}], None, "different labels"),
        ([ARTICLE], "other", "The corpora are: mine"),
    ],
)
def test_nothing_to_train_on_is_explained_and_leaves_no_run(graph, settings, rows, corpus, cause):
    store(graph, rows, "mine")
    with pytest.raises(InvalidInputError, match=cause):
        train(graph, settings, PerspectiveOptions(corpus=corpus), silent)
    assert [run.id for run in Runs(settings).all()] == ["starter"]


def test_a_run_from_a_newer_release_is_refused(settings):
    folder = Runs(settings).folder_of("later")
    folder.mkdir()
    (folder / "run.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(NewerFormatError):
        Runs(settings).activate("later")
