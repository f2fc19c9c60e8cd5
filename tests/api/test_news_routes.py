import csv
import io
from dataclasses import replace
from ipaddress import ip_network

import pytest

from politigraph.api.app import create_app
from politigraph.api.services import Services
from politigraph.kg.articles import MAX_CHARACTERS

from support import PAGE, PARAGRAPHS, web_server

NEWS = [
    {
        "id": "a/1",
        "outlet": "Fox Online News",
        "date": "2019-03-05",
        "authors": ["Ann Lee"],
        "topic": "ports",
        "label": "right",
        "text": "Ada Vale blocked the harbour bill. She criticized Bo Marsh.\nBo Marsh denied that "
        "Ada Vale took the money.",
    },
    {
        "id": "b",
        "url": "https://edition.cnn.com/b",
        "date": "2019-03-31",
        "title": "Luján’s port",
        "text": "Ada Vale's aide resigned. Bo Marsh was praised by Ada Vale. Robert Quigley joined "
        "the Green Party.",
    },
    {
        "id": "c",
        "outlet": "Town Crier",
        "date": "2019-04-01",
        "text": "Bo Marsh joined the Green Party. Ada Vale did not vote.",
    },
]


@pytest.fixture
def services(desk, blank_settings):
    return Services.of(desk.graph, blank_settings)


@pytest.fixture
def ana(client, signed):
    client.environ_base["HTTP_AUTHORIZATION"] = signed["Authorization"]
    assert client.post("/articles", json=NEWS).json["added"] == 3
    return client


def said(client, query):
    return [
        f"{found['subject']} {found['predicate']}" for found in client.get(f"/tuples?{query}").json["tuples"]
    ]


def the_tuple(client, query):
    (found,) = client.get(f"/tuples?{query}").json["tuples"]
    return found


def test_what_each_side_said_that_someone_did_in_a_month_is_one_request(ana):
    answer = ana.get("/tuples?actor=Ada Vale&since=2019-03-01&until=2019-03-31").json
    assert answer["sides"] == {"left": 1, "right": 3}
    assert [
        (found["article"]["outlet"], found["lemma"], found["modality"], found["attributed_to"])
        for found in answer["tuples"]
    ] == [
        ("CNN", "praise", None, None),
        ("Fox News", "block", None, None),
        ("Fox News", "criticize", None, None),
        ("Fox News", "take", "denied", "Bo Marsh"),
    ]


def test_tuples_are_found_by_pair_verb_outlet_and_side_in_pages(ana):
    assert said(ana, "entity=Ada Vale&other=Bo Marsh") == ["Bo Marsh was praised by", "She criticized"]
    assert said(ana, "verb=join") == said(ana, "verb=Joined") == ["Bo Marsh joined", "Robert Quigley joined"]
    assert said(ana, "outlet=cnn&subject=Bo Marsh") == ["Bo Marsh was praised by"]
    assert said(ana, "side=unrated&asserted=true") == ["Bo Marsh joined"]
    pages, cursor = [], ""
    while cursor is not None:
        page = ana.get(f"/entities/Ada Vale/tuples?limit=2&cursor={cursor}").json
        pages, cursor = pages + page["tuples"], page["next"]
    assert pages == ana.get("/tuples?entity=ada-vale").json["tuples"]
    assert len(pages) == 5
    everything, cursor = [], ""
    while cursor is not None:
        page = ana.get(f"/tuples?limit=1&cursor={cursor}").json
        everything, cursor = everything + page["tuples"], page["next"]
    assert everything == ana.get("/tuples").json["tuples"]
    assert {found["article"]["id"] for found in everything} == {"a/1", "b", "c"}


def test_an_export_shows_the_marks_and_articles_come_back_in(ana):
    rows = list(csv.DictReader(io.StringIO(ana.get("/exports/tuples?subject=Ada Vale").text)))
    assert {(row["negated"], row["modality"], row["attributed_to"]) for row in rows} == {
        ("yes", "", ""),
        ("", "", ""),
        ("", "denied", "Bo Marsh"),
    }
    before, exported = ana.get("/articles/a/1").json, ana.get("/exports/articles").data
    ana.delete("/articles/a/1")
    assert ana.post("/articles", data=exported).json["added"] == 1
    assert ana.get("/articles/a/1").json == before


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("q=the harbour and money", ["a/1"]),
        ('q="green party" vote', ["c"]),
        ("q=lujan", ["b"]),
        ("q=AND a/b -", []),
        ("entity=Green Party&side=left", ["b"]),
        ("", ["c", "b", "a/1"]),
    ],
)
def test_articles_are_searched(ana, query, ids):
    assert [hit["id"] for hit in ana.get(f"/articles?{query}").json["articles"]] == ids


def test_a_corrected_mention_moves_its_tuples_survives_relinking_and_is_undone(ana):
    before = ana.get("/articles/a/1").json
    fixed = ana.post(
        "/articles/a/1/mentions", json={"paragraph": 0, "start": 35, "end": 38, "entity": "Bo Marsh"}
    )
    ana.post("/articles/a/1/mentions", json={"paragraph": 0, "start": 0, "end": 3, "entity": None})
    assert ana.post("/articles/a/1/relink").status_code == 200
    assert said(ana, "subject=Bo Marsh&verb=criticize") == ["She criticized"]
    assert said(ana, "subject=Ada Vale&verb=block") == []
    change = int(fixed.headers["Change-Id"])
    assert [ana.post(f"/history/{id}/undo").status_code for id in (change, change + 1)] == [200, 200]
    assert ana.get("/articles/a/1").json == before
    assert (
        ana.post(
            "/articles/a/1/mentions", json={"paragraph": 0, "start": 5, "end": 999, "entity": None}
        ).status_code
        == 422
    )


def test_a_frequent_stranger_is_a_candidate_and_links_once_added(ana):
    assert ana.get("/unlinked").json["people"] == [{"name": "Robert Quigley", "articles": 1, "example": "b"}]
    ana.post("/entities", json={"name": "Robert Quigley", "type": "person"})
    assert ana.get("/unlinked").json["people"] == []
    ana.post("/articles/b/relink")
    assert said(ana, "subject=Robert Quigley") == ["Robert Quigley joined"]
    assert [hit["id"] for hit in ana.get("/entities/Robert Quigley/articles").json["articles"]] == ["b"]


def test_a_tuple_is_corrected_rejected_and_restored(ana):
    found = the_tuple(ana, "verb=block")
    address = f"/tuples/{found['id']}"
    fixed = ana.patch(address, json={"subject": "Bo Marsh", "modality": "alleged"})
    ana.post("/articles/a/1/relink")
    assert (ana.get(address).json["subjects"][0]["id"], fixed.json["corrected"]) == ("bo-marsh", True)
    rejected = ana.patch(address, json={"rejected": True})
    assert (said(ana, "verb=block"), said(ana, "rejected=true")) == ([], ["Bo Marsh blocked"])
    assert "rejected False -> True" in ana.get("/history").json["changes"][0]["summary"]
    for answer in (rejected, fixed):
        ana.post(f"/history/{answer.headers['Change-Id']}/undo")
    assert ana.get(address).json == found


def test_a_plain_tuple_becomes_a_fact_that_cites_its_article(ana):
    made = ana.post(
        f"/tuples/{the_tuple(ana, 'verb=join&subject=Bo Marsh')['id']}/fact",
        json={"relation": "affiliated_to"},
    )
    assert (made.status_code, made.json["tail"]["id"], made.json["source"]) == (
        201,
        "green-party",
        "Town Crier, 2019-04-01, article c",
    )
    denied = f"/tuples/{the_tuple(ana, 'verb=take')['id']}/fact"
    assert (
        "denied, according to Bo Marsh"
        in ana.post(denied, json={"relation": "from", "tail": "Utah"}).json["detail"]
    )
    assert ana.post(denied, json={"relation": "from", "despite_marks": True}).status_code == 422


def test_a_rating_is_seeded_edited_and_undone(ana):
    listed = {outlet["name"]: outlet for outlet in ana.get("/outlets").json["outlets"]}
    assert [listed[name]["side"] for name in ("Fox News", "Town Crier", "Reuters")] == [
        "right",
        None,
        "center",
    ]
    assert "AllSides" in listed["Reuters"]["source"]
    assert ana.put("/outlets/town crier", json={"side": "Left"}).status_code == 422
    rated = ana.put("/outlets/town crier", json={"side": "Left", "source": "our survey"})
    assert ana.get("/tuples?verb=join").json["sides"] == {"left": 2}
    ana.post(f"/history/{rated.headers['Change-Id']}/undo")
    assert ana.get("/tuples?verb=join").json["sides"] == {"left": 1, "unrated": 1}


def test_deleting_articles_leaves_nothing_of_them(desk, client, signed):
    def size():
        return desk.graph.rows("RETURN COUNT { () }, COUNT { ()-->() }")[0].values()

    before = size()
    client.post("/articles?corpus=mine", json=NEWS, headers=signed)
    assert [
        client.delete(f"/articles/{id}", headers=signed).status_code for id in ("a/1", "b", "c", "c")
    ] == [204, 204, 204, 404]
    assert size() == before


def test_an_article_comes_as_json_a_page_a_table_or_a_url(ana, services, signed):
    made = ana.post("/articles", data=PAGE, content_type="text/html")
    assert (made.status_code, ana.get(made.headers["Location"]).json["text"]) == (201, "\n".join(PARAGRAPHS))
    assert (ana.post("/articles", json={"html": PAGE}).status_code, made.json["id"]) == (
        200,
        made.json["articles"][0]["id"],
    )
    table = ana.post(
        "/articles?column=text=Words", data="Words\nOne more.\n?\n", content_type="text/csv"
    ).json
    assert (table["added"], table["failed"]) == (1, 1)
    with web_server(lambda request: request.reply(PAGE.replace("twelve", "nine"))) as address:
        for path, body in (
            ("/articles", {"url": address}),
            ("/analyze", {"url": address}),
            ("/feeds", {"url": address}),
        ):
            refused = ana.post(path, json=body)
            assert (refused.status_code, "loopback" in refused.json["detail"]) == (422, True)
        allowing = services.settings.model_copy(update={"fetch_networks": (ip_network("127.0.0.0/8"),)})
        client = create_app(replace(services, settings=allowing), listens_on_loopback=True).test_client()
        assert client.post("/articles", json={"url": f"{address}/a"}, headers=signed).status_code == 201
        feed = client.post("/feeds", json={"url": address}, headers=signed).json
        assert ana.get("/feeds").json["feeds"] == [ana.delete(f"/feeds/{feed['id']}").json] == [feed]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"text": " "}, "missing or empty"),
        ({"text": "x " * MAX_CHARACTERS}, "over 500,000"),
        ({"text": "Der Senat hat das Gesetz am Montag mit großer Mehrheit verabschiedet."}, "not in English"),
    ],
)
def test_a_bad_article_is_refused_with_its_cause(ana, body, cause):
    answer = ana.post("/articles", json=body)
    assert (answer.status_code, cause in answer.json["detail"]) == (422, True)


def test_a_biography_gives_proposals_with_their_sentences(ana, desk):
    text = (
        "Cyrus Tell Reed (born 1960) is an American politician who served as mayor of Dayton from "
        "1999 to 2003. "
        "He is a member of the Green Party. He never served in the Ohio Senate. His wife served as "
        "mayor of Akron."
    )
    assert ana.post("/propose", json={"text": text, "source": "Who's Who"}).json["proposed"] == 2
    proposals = desk.proposals(kind="entity")
    assert all(proposal.reason.startswith("Who's Who says: ") for proposal in proposals)
    for proposal in proposals:
        desk.decide(proposal, "accepted")
    assert {(fact.entity.name, fact.source) for fact in desk.around("Cyrus Tell Reed")} == {
        ("Mayor of Dayton", "Who's Who"),
        ("Green Party", "Who's Who"),
    }
    assert ana.post("/propose", json={"text": text}).json == {
        "about": "Cyrus Tell Reed",
        "found": [],
        "proposed": 0,
    }
