import random

import numpy as np
import pytest

from politigraph.core.errors import InvalidInputError
from politigraph.core.progress import silent
from politigraph.kg.articles import Article
from politigraph.kg.counts import count
from politigraph.kg.standings import Surroundings, Tie, read_surroundings
from politigraph.kg.subgraphs import Subgraph
from politigraph.models.analysis import Analyzer
from politigraph.models.kgap.entity_vectors import EntityVectors
from politigraph.models.options import CategoryOptions, CreatorOptions, PerspectiveOptions
from politigraph.models.runs import STARTER_FOLDER, Runs
from politigraph.models.text.cleaning import cleaned, normalized
from politigraph.models.text.excerpt import excerpt
from politigraph.models.trainer import retrain, train

import made_up
from support import ARTICLE, PARAGRAPHS, findings, labelled_articles, store

RECIPE = (
    "Heat the oven and butter a deep dish while you peel six large apples and cut them into thin slices.\n"
    "Rub the flour and sugar together, scatter them over the fruit, and bake until the top is golden."
)
FRENCH = (
    "Le président a déclaré mardi que le gouvernement allait présenter un nouveau projet de loi sur "
    "les impôts, "
    "mais les députés de l'opposition ont promis de voter contre cette réforme dès la semaine prochaine."
)
OPINION = [
    "Sen. Ted Cruz said on Tuesday that the radical left wants open borders and amnesty for illegal aliens.",
    "The committee will meet again next week, and a vote is expected before the end of the month.",
    "Conservatives know that big government tramples on religious liberty and the rights of the unborn.",
    "Staff members for both parties have been working on the text of the bill since the spring.",
    "The hearing lasted three hours, and was followed by a short session behind closed doors.",
    "A similar measure passed the House last year, but did not come to a vote in the other chamber.",
]


@pytest.fixture
def analyze(graph, settings):
    analyzer = Analyzer(graph, settings)
    return lambda **fields: next(analyzer.analyze([Article(**fields)]))


def test_the_starter_judges_an_article_gives_it_a_topic_and_stores_nothing(graph, settings, analyze):
    analysis = analyze(**ARTICLE)
    assert list(analysis.perspective.probabilities) == ["center", "left", "right"]
    assert sum(analysis.perspective.probabilities.values()) == pytest.approx(1, abs=1e-3)
    assert (analysis.topic, analysis.creators, analysis.category) == ("immigration", None, None)
    assert (count(graph).articles, list(settings.folder("vectors").iterdir())) == (0, [])
    assert sum(path.stat().st_size for path in STARTER_FOLDER.iterdir()) <= 25_000_000


def test_it_declines_a_scrap_a_recipe_and_french_and_says_why(analyze):
    for text, cause in (("Ted Cruz spoke.", "words"), (RECIPE, "politics"), (FRENCH, "English")):
        verdict = analyze(text=text).perspective
        assert (verdict.label, verdict.confident, verdict.probabilities) == (None, False, {})
        assert cause in verdict.reason
    assert [mention.text for mention in analyze(text="Ted Cruz spoke.").mentions] == ["Ted Cruz"]


def test_only_a_seen_outlet_or_address_chooses_the_calibration_for_seen_publishers(analyze):
    origins = [
        {},
        {"outlet": "Springfield Bugle"},
        {"outlet": "Fox News"},
        {"url": "https://edition.cnn.com/a"},
    ]
    verdicts = [analyze(**ARTICLE, **origin).perspective for origin in origins]
    assert [verdict.calibration for verdict in verdicts] == ["unseen", "unseen", "seen", "seen"]
    assert (
        analyze(**ARTICLE, outlet="Fox News", url="https://blog.example/a").perspective.calibration
        == "unseen"
    )
    # Which outlet it is does not count.
    assert verdicts[2].probabilities == verdicts[3].probabilities


def test_typography_does_not_move_a_reading(analyze):
    typed = "\n".join([*PARAGRAPHS, 'He said "it won\'t pass" - and left the Senate floor for the night.'])
    pasted = typed.replace('"it', "“it").replace('pass"', "pass”").replace("'", "’").replace(" - ", "—")
    assert analyze(text=pasted).perspective == analyze(text=typed).perspective


def test_removing_the_top_evidence_moves_the_reading_more_than_removing_other_parts(analyze):
    analysis = analyze(text="\n".join(OPINION))
    label, top = analysis.perspective.label, analysis.evidence.paragraphs[0]

    def fall(number):
        rest = analyze(text="\n".join(OPINION[:number] + OPINION[number + 1 :])).perspective
        return analysis.perspective.probabilities[label] - rest.probabilities[label]

    others = random.Random(0).sample([number for number in range(len(OPINION)) if number != top.paragraph], 4)
    assert fall(top.paragraph) == pytest.approx(top.effect, abs=0.01)
    assert fall(top.paragraph) > 2 * np.mean([abs(fall(number)) for number in others])
    assert "ted-cruz" in [found.entity.id for found in analysis.evidence.entities]
    assert "Republican Party" in [found.tail.name for found in analysis.evidence.facts]


def test_a_change_of_party_moves_the_reading_from_its_date_on_with_no_retraining(graph, analyze):
    def readings():
        return [
            analyze(**ARTICLE, date=day).perspective.probabilities for day in ("2015-06-01", "2021-06-01")
        ]

    before = readings()
    party = "MATCH (cruz:Entity {id: 'ted-cruz'})-[old:AFFILIATED_TO]->({id: 'republican-party'})"
    try:
        graph.rows(
            f"{party} SET old.end = date('2019-12-31') WITH cruz MATCH (new:Entity "
            f"{{id: 'democratic-party'}}) "
            "CREATE (cruz)-[:AFFILIATED_TO {test: true, start: date('2020-01-01')}]->(new)"
        )
        after = readings()
    finally:
        graph.rows(f"{party} REMOVE old.end")
    assert after[0] == before[0]
    assert max(abs(after[1][label] - chance) for label, chance in before[1].items()) > 0.002


def test_an_entity_added_after_training_gets_a_vector_from_its_neighbours():
    vectors = np.array([[1.0, 1], [1, 0], [5, 0]])
    known = EntityVectors.of(["ann", "blue", "red"], vectors, [("ann", "affiliated_to", "blue")])
    tie = Tie(None, "affiliated_to", "red", "Red", "party", None, None)
    found = known.among(
        {"new": Surroundings("New", "person", [tie], []), "lone": Surroundings("L", "person", [], [])}
    )
    assert (found.ids, found.vectors.tolist()) == (["new"], [[5, 1]])


def test_a_standing_is_that_of_the_day(graph):
    (amash,) = read_surroundings(graph, ["justin-amash"]).values()
    parties = [
        [tie.tail for tie in amash.standing(day) if tie.tail_kind == "party"]
        for day in ("2015-01-01", "2019-12-01")
    ]
    assert parties == [["republican-party"], ["independent"]]


def test_outlets_datelines_and_boilerplate_are_stripped():
    assert cleaned(normalized("WASHINGTON (CNN) — He told Fox News that the bill’s dead.")) == (
        "He told News that the bill's dead."
    )
    assert cleaned("Sign up for our daily newsletter.") == cleaned("Advertisement") == ""


def test_an_excerpt_stops_at_the_word_limit():
    assert excerpt(["one two", "three four five", "six"], 4) == ["one two", "three four"]
    assert excerpt(["政" * 1000], 5) == ["政" * 20]


def test_a_run_from_neo4j_learns_takes_over_and_is_reported_under_its_task(graph, settings, analyze):
    rows = list(labelled_articles(106))
    store(graph, rows[:100], task="tone")
    (run,) = retrain(graph, settings, PerspectiveOptions(hidden=16, epochs=2, random_entities=True), silent)
    for row in rows[100:]:
        analysis = analyze(**row)
        assert (analysis.other_tasks["tone"].label, analysis.other_tasks["tone"].run) == (
            row["label"],
            run.id,
        )
        assert analysis.perspective.run == "starter"


def test_a_tiny_corpus_is_never_confident(graph, settings, analyze):
    store(graph, labelled_articles(4))
    assert "skipped" in retrain(graph, settings, PerspectiveOptions(members="words"), silent)[0].note
    assert not analyze(**next(labelled_articles())).perspective.confident


def test_another_graph_stands_in_for_ours(graph, settings, tmp_path, tiny_encoder, judge_of, offline):
    store(graph, labelled_articles(4))
    (tmp_path / "other.tsv").write_text("Ted_Cruz\tborn in\tCalgary\nBernie Sanders\tborn in\tBrooklyn\n")
    options = PerspectiveOptions(
        members="kgap", encoder=tiny_encoder, epochs=1, graph=str(tmp_path / "other.tsv")
    )
    pinned = judge_of(train(graph, offline, options, silent))._entities
    assert pinned.ids == ["bernie-sanders", "other:Brooklyn", "other:Calgary", "ted-cruz"]


def test_the_creators_reading_stands_apart_and_needs_a_byline(graph, settings, analyze, tiny_encoder):
    store(graph, [row | {"authors": f"Ann {row['label'].title()}"} for row in labelled_articles(40)])
    before = analyze(**ARTICLE).perspective
    retrain(
        graph, settings, CreatorOptions(members="network,bylines", encoder=tiny_encoder, epochs=20), silent
    )
    for side in ("left", "right"):
        analysis = analyze(**ARTICLE, authors=[f"By Ann {side.title()}"])
        assert (analysis.creators.label, analysis.perspective) == (side, before)
    assert analyze(**ARTICLE).creators is None


def test_a_subgraph_from_neo4j_reads_as_the_whole_network_does(graph, offline, tiny_encoder, judge_of):
    rows = [
        row
        | {
            "authors": [f"Ann {name}" for name in random.Random(number).sample(made_up.FILLER, 2)],
            "topic": f"t{number % 7}",
        }
        for number, row in enumerate(labelled_articles(40))
    ]
    store(graph, rows)
    options = CreatorOptions(members="network", encoder=tiny_encoder, epochs=3, inner_folds=1, fanout=3)
    judge = judge_of(train(graph, offline, options, silent))
    new, *everything = (
        Subgraph.of(Article(**row), findings(graph, row["text"]), None)
        for row in [rows[0] | {"id": "new"}, *rows]
    )
    ((verdict, _),) = judge.judge(graph, [new])
    whole, alone = (judge.judged([new], {}, others).probabilities[0] for others in (everything, []))
    np.testing.assert_allclose(list(verdict.probabilities.values()), whole, atol=2e-4)
    assert abs(whole - alone).max() > 2e-4


def test_a_category_model_learns_topics_from_stored_tuples_and_judges_a_headline(
    graph, settings, analyze, tiny_encoder
):
    words = {"Labour": "unions", "Trade": "tariffs"}
    rows = [
        {"id": f"{topic}{number}", "text": f"Senators back {word}.", "topic": topic}
        for topic, word in words.items()
        for number in range(4)
    ]
    store(graph, rows)
    (run,) = retrain(
        graph, settings, CategoryOptions(encoder=tiny_encoder, learning_rate=0.02, hidden=8), silent
    )
    assert (run.task, analyze(text="Senators back tariffs.").category.label) == ("topic", "trade")
    assert analyze(text="Unions.").category.run == run.id


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ([ARTICLE], PerspectiveOptions(), "no labelled articles"),
        ([ARTICLE | {"label": "left"}], PerspectiveOptions(), "different labels"),
        ([ARTICLE], PerspectiveOptions(corpus="other"), "The corpora are: mine"),
        (list(labelled_articles(2)), CreatorOptions(), "has an author"),
    ],
)
def test_nothing_to_train_on_is_explained_and_leaves_no_run(graph, settings, rows, options, cause):
    store(graph, rows, "mine")
    with pytest.raises(InvalidInputError, match=cause):
        train(graph, settings, options, silent)
    assert [run.id for run in Runs(settings).all()] == ["starter"]
