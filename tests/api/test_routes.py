import json
import socket
from dataclasses import replace

import pytest

from politigraph.api.app import create_app
from politigraph.api.problems import MAX_BODY_BYTES
from politigraph.kg.graph import Graph

from support import ARTICLE, PAGE, PARAGRAPHS


def test_neighbors_have_the_documented_shape(client):
    body = client.get("/entities/ted cruz/neighbors?relation=from&at=2020-01-01").json
    assert (body["entity"], body["next"]) == ({"id": "ted-cruz", "name": "Ted Cruz", "type": "person"}, None)
    (fact,) = body["neighbors"]
    assert (fact["relation"], fact["direction"], fact["entity"]["name"]) == ("from", "out", "Texas")
    assert (fact["start"], fact["end"]) == ("2013-01-03", None)
    assert fact["triple_id"] and fact["source"]


def test_search_and_profile(client):
    assert client.get("/entities?q=pelos").json["entities"][0]["id"] == "nancy-pelosi"
    assert client.get("/entities/Ted Cruz").json["external_ids"]["bioguide"] == "C001098"


def test_a_name_may_have_a_slash(client, graph):
    graph.rows("CREATE (:Entity:Organization {id: 'c', name: '9/11 Commission', test: true})")
    assert client.get("/entities/9%2F11 Commission/neighbors").json["entity"]["id"] == "c"


def test_analyze_takes_json_whatever_the_content_type(client):
    body = client.post("/analyze", data=json.dumps(ARTICLE | {"id": 7})).json
    assert (body["id"], body["perspective"]["run"]) == ("7", "starter")
    entity = {"id": "ted-cruz", "name": "Ted Cruz", "type": "person"}
    assert body["mentions"][0] == {
        "text": "Ted Cruz",
        "paragraph": 0,
        "start": 5,
        "end": 13,
        "entity": entity,
    }


@pytest.mark.parametrize(
    ("call", "body", "status", "cause"),
    [
        ("GET /entities/Ted Crux/neighbors", None, 404, "ted-cruz"),
        ("GET /entities/Mike Rogers", None, 409, "mike-rogers-alabama"),
        ("GET /entities/Texas/neighbors?limit=0", None, 422, "limit: "),
        ("GET /entities/Texas/neighbors?relatoin=from", None, 422, "relatoin: "),
        ("GET /entities", None, 422, "q: "),
        ("GET /nowhere", None, 404, "no such route"),
        ("GET /analyze", None, 405, "method"),
        ("POST /analyze", '{"text": " "}', 422, "text: missing or empty"),
        ("POST /analyze", '{"text": "Hello.", "date": "1/2/2020"}', 422, "date: "),
        ("POST /analyze", '{"text": "\\ud800 hello"}', 422, "text: "),
        ("POST /analyze", '{"text": ', 400, "not valid JSON"),
        ("POST /analyze", "[]", 422, "one JSON object"),
        pytest.param("POST /analyze", "[" * 100_000, 400, "not valid JSON", id="deep"),
        pytest.param("POST /analyze", " " * (MAX_BODY_BYTES + 1), 413, "bytes", id="large"),
        ("POST /train", '{"model": "oracle"}', 422, "model: "),
        ("POST /train", '{"model": "embeddings", "epochs": 0}', 422, "epochs: "),
        ("POST /train", '{"model": "embeddings", "corpus": "x"}', 422, "corpus: "),
        ("POST /train", '{"model": "perspective"}', 422, "no labelled articles"),
        ("GET /jobs/..", None, 404, "no job"),
        ("POST /runs/../activate", None, 404, "no run"),
    ],
)
def test_bad_input_gets_a_problem_document_and_starts_nothing(
    client, services, signed, call, body, status, cause
):
    method, path = call.split(" ", 1)
    response = client.open(path, method=method, data=body, headers=signed)
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")
    assert response.json["status"] == status
    assert cause in response.text
    assert services.jobs.all() == []


def test_a_database_that_is_down_is_503(services):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        down = Graph(f"bolt://127.0.0.1:{unused.getsockname()[1]}", "neo4j", "-")
        client = create_app(replace(services, graph=down), listens_on_loopback=True).test_client()
        assert [client.get(path).status_code for path in ("/health", "/entities/Texas")] == [503, 503]
        down.close()


def test_openapi_describes_the_routes_and_all_its_references_resolve(client):
    response = client.get("/openapi.json")
    assert response.json["paths"]["/train"]["post"]["security"] == [{"token": []}]
    references = {part.split('"')[0] for part in response.text.split('"$ref":"')[1:]}
    assert references <= {f"#/components/schemas/{name}" for name in response.json["components"]["schemas"]}
    assert references


def test_an_analysis_has_tuples_and_declines_what_is_not_english(client):
    (found,) = (
        one for one in client.post("/analyze", json={"html": PAGE}).json["tuples"] if one["lemma"] == "sign"
    )
    assert (found["subject"], found["predicate"], found["sentence"]) == (
        "Sen. Ted Cruz of Texas",
        "signed",
        PARAGRAPHS[0],
    )
    foreign = client.post(
        "/analyze", json={"text": "Ted Cruz habló ayer en el Senado sobre la nueva ley de salud pública."}
    ).json
    assert (foreign["perspective"]["label"], foreign["tuples"], len(foreign["mentions"])) == (None, [], 1)
    assert "not in English" in foreign["perspective"]["reason"]
