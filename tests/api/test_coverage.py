import random

import pytest

from politigraph.kg.news.labels import read_labels
from politigraph.models.predicting import predict, unread

from support import ARTICLE, PARAGRAPHS, labelled_articles, store

WIRE = "\n".join(
    [*PARAGRAPHS, ARTICLE["text"], "The White House did not say whether the president would sign it."]
)
ROWS = [
    {"id": "wire", "text": WIRE, "outlet": "Paper A", "date": "2024-03-05"},
    {"id": "copy", "text": f"Ports may grow.\n{WIRE}", "outlet": "Paper B", "date": "2024-03-06"},
    ARTICLE | {"id": "own", "outlet": "Paper A", "date": "2024-04-01", "topic": "Borders"},
    {"id": "scrap", "text": "Bernie Sanders spoke.", "outlet": "Paper B"},
]


@pytest.fixture
def stored(client, signed):
    assert client.post("/articles", json=ROWS, headers=signed).json["added"] == 4


def groups(client, query):
    return {group["name"]: group for group in client.get(f"/coverage?{query}").json["groups"]}


def test_stored_articles_carry_their_predictions_and_leave_none_behind(client, signed, graph, stored):
    own = client.get("/articles/own").json
    verdict = client.post("/analyze", json=ROWS[2]).json["perspective"]
    assert own["predictions"]["perspective"]["probabilities"] == pytest.approx(
        verdict["probabilities"], abs=0.01
    )
    assert (own["predictions"]["perspective"]["run"], own["labels"]) == ("starter", {})
    assert (own["topic"], own["predicted_topic"]) == ("Borders", "immigration")
    assert [hit["id"] for hit in client.get("/articles?topic=borders").json["articles"]] == ["own"]
    client.delete("/articles/own", headers=signed)
    assert graph.rows("RETURN COUNT { (:Prediction) }")[0][0] == 3


def test_coverage_has_denominators_and_counts_a_syndicated_story_once(client, stored):
    total = client.get("/coverage").json["total"]
    assert (total["articles"], total["stories"], total["declined"], sum(total["labels"].values())) == (
        4,
        3,
        1,
        2,
    )
    assert total["unsure"] == sum(total["unsure_labels"].values()) > 0
    assert {name: one["stories"] for name, one in groups(client, "by=outlet").items()} == {
        "Paper A": 2,
        "Paper B": 2,
    }
    assert {name: one["stories"] for name, one in groups(client, "by=month").items()} == {
        None: 1,
        "2024-03": 1,
        "2024-04": 1,
    }
    cruz = groups(client, "by=entity")["Ted Cruz"]
    assert (cruz["articles"], cruz["stories"]) == (3, 2)
    assert list(groups(client, "by=topic&entity=Ted Cruz&since=2024-04-01")) == ["Borders"]


def test_an_analysts_label_overrides_joins_every_corpus_and_can_be_undone(client, signed, graph, stored):
    store(graph, labelled_articles(2), "mine")

    def label(**fields):
        return client.put("/articles/own/label", json=fields, headers=signed)

    assert "center, left, right" in label(label="lfet").json["detail"]
    assert client.put("/articles/none/label", json={"label": "left"}, headers=signed).status_code == 404
    assert label(label="Center").json["labels"] == {"perspective": "center"}
    april = groups(client, "by=month")["2024-04"]
    assert (april["labels"], april["labelled"], april["unsure"]) == ({"center": 1}, 1, 0)
    assert [(one.id, one.by_analyst) for one in read_labels(graph, "mine", None)][-1] == ("own", True)

    change = client.get("/history").json["changes"][0]
    assert (change["by"], client.post(f"/history/{change['id']}/undo", headers=signed).status_code) == (
        "ana",
        200,
    )
    assert client.get("/articles/own").json["labels"] == {}


def test_articles_are_unread_until_a_pass_has_judged_them(client, services, graph):
    store(graph, random.Random(0).sample(ROWS, 4))
    assert client.get("/coverage").json["total"]["unread"] == 4
    predict(graph, services.analyzer.panel, unread(graph, services.runs))
    assert (unread(graph, services.runs), client.get("/coverage").json["total"]["unread"]) == ([], 0)
