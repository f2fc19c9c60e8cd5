import json

import pytest


def match(client, **query):
    return client.post("/reconcile", data={"queries": json.dumps({"q0": query})}).json["q0"]["result"]


def test_the_manifest_leads_to_services_that_answer(client):
    manifest = client.get("/reconcile").json
    assert manifest["versions"] == ["0.2"]
    assert client.get(manifest["view"]["url"].replace("{{id}}", "ted-cruz")).status_code == 200
    for kind, prefix, id in [
        ("entity", "ted cr", "ted-cruz"),
        ("type", "per", "person"),
        ("property", "fro", "from"),
    ]:
        service = manifest["suggest"][kind]
        found = client.get(service["service_url"] + service["service_path"], query_string={"prefix": prefix})
        assert found.json["result"][0]["id"] == id


@pytest.mark.parametrize(("name", "is_sure"), [("Ted Cruz", True), (" ted cruz", True), ("Ted Crus", False)])
def test_only_a_name_that_can_mean_one_entity_is_a_match(client, name, is_sure):
    best = match(client, query=name, type="person")[0]
    assert (best["id"], best["match"]) == ("ted-cruz", is_sure)


def test_another_column_tells_namesakes_apart_or_speaks_against_a_match(client):
    assert [one["match"] for one in match(client, query="Mike Rogers")[:2]] == [False, False]
    best = match(client, query="Mike Rogers", properties=[{"pid": "from", "v": "Alabama"}])[0]
    assert best["match"] and "Alabama" in best["description"]
    assert not match(client, query="Ted Cruz", properties=[{"pid": "from", "v": "Ohio"}])[0]["match"]


def test_facts_are_fetched_for_matched_entities(client):
    asked = json.dumps({"ids": ["ted-cruz", "nobody"], "properties": [{"id": "from"}]})
    assert client.get("/reconcile", query_string={"extend": asked}).json["rows"] == {
        "ted-cruz": {"from": [{"id": "texas", "name": "Texas"}]},
        "nobody": {"from": []},
    }


def test_bad_and_oversized_batches_are_refused(client):
    assert match(client, query="") == []
    assert client.post("/reconcile", data={"queries": "[1"}).status_code == 422
    too_many = json.dumps({f"q{number}": {"query": "Texas"} for number in range(26)})
    assert client.post("/reconcile", data={"queries": too_many}).status_code == 413


def test_only_pages_on_this_machine_may_call_without_a_token(client):
    local = client.get("/reconcile", headers={"Origin": "http://127.0.0.1:3333"})
    assert local.headers["Access-Control-Allow-Origin"] == "*"
    other = client.get("/reconcile", headers={"Origin": "https://elsewhere.example"})
    assert (other.status_code, other.headers.get("Access-Control-Allow-Origin")) == (401, None)
