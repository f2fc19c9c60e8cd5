import io

import pytest

from politigraph.api.app import create_app
from politigraph.api.services import Services
from politigraph.kg.schema import default_schema_text

from desk import HEADER

FACT = {"head": "Bo Marsh", "relation": "affiliated_to", "tail": "Green Party", "start": "2015-01-01"}


@pytest.fixture
def services(desk, blank_settings):
    return Services.of(desk.graph, blank_settings)


@pytest.fixture
def ana(client, signed):
    client.environ_base["HTTP_AUTHORIZATION"] = signed["Authorization"]
    return client


def test_every_route_that_writes_needs_a_token(client):
    rules = create_app(None, listens_on_loopback=True).url_map.iter_rules()
    writes = {
        (method, rule.build(dict.fromkeys(rule.arguments, 1))[1])
        for rule in rules
        for method in rule.methods - {"GET", "HEAD", "OPTIONS"}
    }
    calls = [*writes, ("GET", "/backup"), ("GET", "/tokens")]
    statuses = [(path, client.open(path, method=method).status_code) for method, path in calls]
    # A page's form is refused for lack of its own token first, and two routes only read.
    assert {status for path, status in statuses if path.startswith("/ui/")} == {403}
    assert {path for path, status in statuses if status not in (401, 403)} == {"/analyze", "/reconcile"}


def test_a_fact_from_creation_to_undo(ana):
    made = ana.post("/triples", json=FACT | {"reason": "press release"})
    assert (made.status_code, ana.post("/triples", json=FACT).status_code) == (201, 200)
    address, etag = made.headers["Location"], made.headers["ETag"]
    assert (ana.get(address).json, ana.get(address).headers["ETag"]) == (made.json, etag)

    changed = ana.patch(address, json={"end": "2020-01-01"}, headers={"If-Match": etag})
    assert (changed.json["start"], changed.json["end"]) == ("2015-01-01", "2020-01-01")
    for stale in (
        ana.patch(address, json={"end": None}, headers={"If-Match": etag}),
        ana.delete(address, headers={"If-Match": etag}),
    ):
        assert (stale.status_code, stale.json["etag"]) == (412, changed.json["etag"])
    gone = ana.delete(f"{address}?reason=wrong", headers={"If-Match": changed.headers["ETag"]})
    assert (gone.status_code, ana.get(address).status_code) == (200, 404)

    changes = ana.get("/entities/Bo Marsh/history?by=ana").json["changes"]
    assert [change["reason"] for change in changes] == ["wrong", None, "press release"]
    assert ana.get(f"/history/{changes[0]['id']}").json == changes[0]
    assert ana.post(f"/history/{gone.headers['Change-Id']}/undo").status_code == 200
    assert ana.get(address).json == changed.json


@pytest.mark.parametrize(
    ("change", "status", "member"),
    [
        ({"head": "Bo Marsch"}, 404, "candidates"),
        ({"tail": "Ohio"}, 422, "errors"),
        ({"start": "soon"}, 422, "errors"),
        ({"score": "NaN"}, 422, "errors"),
        ({"source": "\ud800"}, 422, "errors"),
        ({"colour": "red"}, 422, "errors"),
    ],
)
def test_a_bad_fact_is_a_problem_document(ana, change, status, member):
    answer = ana.post("/triples", json=FACT | change)
    assert (answer.status_code, answer.mimetype, bool(answer.json[member])) == (
        status,
        "application/problem+json",
        True,
    )


def test_entities_are_made_changed_merged_and_retracted(ana):
    made = ana.post(
        "/entities", json={"name": "Robert Marsh/Hill", "type": "person", "external_ids": {"govtrack": 7}}
    )
    assert (made.status_code, ana.get(made.headers["Location"]).headers["ETag"]) == (
        201,
        made.headers["ETag"],
    )
    assert ana.patch("/entities/Robert Marsh/Hill", json={"name": "Bo Marsh"}).json["aliases"] == [
        "Robert Marsh/Hill"
    ]
    assert (
        ana.patch(
            "/entities/govtrack:7", json={"name": "X"}, headers={"If-Match": made.headers["ETag"]}
        ).status_code
        == 412
    )
    assert ana.get("/entities/Bo Marsh").status_code == 409
    assert ana.post("/duplicates").json == {"proposed": 1}
    (proposal,) = ana.get("/review").json["proposals"]
    assert (
        ana.post(f"/review/{proposal['id']}/reject", json={"reason": "not sure"}).json["status"] == "rejected"
    )
    assert ana.post("/entities/govtrack:7/merge", json={"into": "bo-marsh"}).json["external_ids"] == {
        "govtrack": "7"
    }
    assert ana.get(f"{made.headers['Location']}?at=2020-01-01").json["terms"] == []
    assert [ana.delete(f"/entities/Bo Marsh{query}").status_code for query in ("", "?with_facts=true")] == [
        409,
        200,
    ]


def test_a_batch_names_the_edit_that_failed(ana):
    good, bad = {"op": "add_triple"} | FACT, {"op": "retract_triple", "id": "nothing"}
    assert ana.post("/batch", json={"edits": [good, bad]}).json["edit"] == 1
    assert ana.post("/batch", json={"edits": [good, {"op": "fly"}]}).status_code == 422
    assert ana.post("/batch", json={"edits": [good]}).json["results"][0]["tail"]["name"] == "Green Party"


def test_files_go_in_as_a_body_or_a_form_and_come_out(ana):
    rows = HEADER + "Cy Reed,from,Ohio,,,\n"
    dry = ana.post(
        "/imports/triples?dry_run=true", data=rows, content_type="application/x-www-form-urlencoded"
    )
    assert (dry.json["counts"]["facts_added"], dry.json["change"]) == (1, None)
    assert ana.post("/imports/triples?replace=true", data=rows).status_code == 422
    assert ana.post("/imports/triples", data=rows + "x,y,z,,,\n").json["rows"][0].startswith("upload, line 3")
    assert (
        ana.post("/imports/triples", data={"file": (io.BytesIO(rows.encode()), "new.csv")}).json["dataset"]
        == "new.csv"
    )
    card = ana.post(
        "/imports/scorecard?filename=Union-2014.csv&ideology=liberal", data="name,score\nBo Marsh,95%\n"
    )
    assert card.json["counts"]["rows_matched"] == 1
    exported = ana.get("/exports/triples?format=tsv")
    assert b"Cy Reed\tfrom\tOhio\tnew.csv" in exported.data
    assert exported.headers["Content-Disposition"].startswith("attachment")


def test_a_backup_is_taken_and_restored(ana, desk):
    before, saved = desk.everything(), ana.get("/backup").data
    assert ana.post("/restore", data=saved).status_code == 409
    desk.graph.rows("MATCH (n:!Store) DETACH DELETE n")
    assert ana.post("/restore", data=saved).json["counts"]["facts"] == 5
    assert desk.everything() == before


def test_the_schema_grows_but_never_hides_facts(ana):
    assert (
        ana.put("/schema", data=default_schema_text().replace("\nfrom =", "\nborn_in =")).status_code == 409
    )
    grown = ana.put(
        "/schema", data=default_schema_text() + 'endorsed = { head = ["person"], tail = ["person"] }'
    )
    assert grown.json == ana.get("/schema").json
    made = ana.post("/triples", json={"head": "Bo Marsh", "relation": "endorsed", "tail": "Ada Vale"})
    assert ana.get(made.headers["Location"]).status_code == 200
    assert ana.post("/history/2/undo").status_code == 409
    ana.delete(made.headers["Location"])
    assert ana.post("/history/2/undo").status_code == 200
    assert "endorsed" not in ana.get("/schema").json["relations"]


def test_tokens_are_listed_without_secrets_and_revoked(ana, services):
    services.tokens.create("ben")
    assert [set(token) for token in ana.get("/tokens").json["tokens"]] == [{"created", "name", "use"}] * 2
    assert [token["name"] for token in ana.delete("/tokens/ana").json["tokens"]] == ["ben"]
    assert ana.post("/triples", json=FACT).status_code == 401


def test_status_and_browsers_files(ana, desk):
    desk.graph.rows("MATCH (:Entity {id: 'bo-marsh'})-[fact:FROM]->() REMOVE fact.source")
    assert [found["problem"] for found in ana.get("/status").json["problems"]] == ["has no source"]
    assert len(ana.get("/browser/queries").json["queries"]) == 12
    assert b"node.Person" in ana.get("/browser/style.grass").data
