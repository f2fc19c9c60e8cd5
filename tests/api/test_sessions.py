import re
from datetime import timedelta

import pytest

from politigraph.api import tokens
from politigraph.api.app import create_app
from politigraph.api.services import Services

HTML = {"Accept": "text/html"}


def open_link(client, services):
    return client.get(f"/ui/sign-in?code={services.tokens.create('ana', 'link')}")


def csrf(client):
    return {"X-CSRF-Token": re.search(r'name="csrf" content="(\w+)"', client.get("/ui/sign-in").text)[1]}


def test_a_link_signs_in_once_and_is_no_token(client, services):
    code = services.tokens.create("ana", "link")
    assert client.get("/jobs", headers={"Authorization": f"Bearer {code}"}).status_code == 401
    assert client.head(f"/ui/sign-in?code={code}").status_code == 401
    opened = client.get(f"/ui/sign-in?code={code}")
    assert (opened.status_code, opened.location) == (302, "/ui")
    assert "HttpOnly" in opened.headers["Set-Cookie"]
    assert client.get("/jobs").status_code == 200
    assert client.application.test_client().get(f"/ui/sign-in?code={code}").status_code == 401


def test_an_old_link_is_refused(client, services, monkeypatch):
    monkeypatch.setitem(tokens.LIFETIMES, "link", timedelta(0))
    assert open_link(client, services).status_code == 401


@pytest.mark.parametrize(
    "target", ["//elsewhere.example", "https://elsewhere.example", "/ui.example", "/ui\n"]
)
def test_signing_in_leads_only_to_the_pages(client, services, target):
    query = {"code": services.tokens.create("ana", "link"), "next": target}
    assert client.get("/ui/sign-in", query_string=query).location == "/ui"


def test_a_session_writes_only_from_its_own_pages(client, services):
    before = csrf(client)
    open_link(client, services)
    own = csrf(client)
    for headers in ({}, before, own | {"Origin": "http://elsewhere.example"}, own | {"Origin": "null"}):
        assert client.post("/duplicates", headers=headers).status_code == 403
    assert client.post("/unlinked", headers=own | {"Origin": "http://localhost"}).status_code == 200


def test_signing_out_and_revoking_end_a_session_on_the_server(client, services):
    cookie = open_link(client, services).headers["Set-Cookie"].split(";")[0].split("=")
    assert client.post("/ui/sign-out", headers=csrf(client)).status_code == 200
    client.set_cookie(*cookie)
    assert client.get("/jobs").status_code == 401
    open_link(client, services)
    services.tokens.revoke("ana")
    assert client.get("/jobs").status_code == 401


def test_pages_are_served_only_under_a_known_name(client, graph, settings):
    named = {"base_url": "http://desk.example", "headers": HTML}
    refused = client.get("/ui/sign-in", **named)
    assert refused.status_code == 403
    assert "POLITIGRAPH_HOSTS" in refused.text

    services = Services.of(graph, settings.model_copy(update={"hosts": ("desk.example",)}))
    client = create_app(services, listens_on_loopback=True).test_client()
    assert client.get("/ui/entities/texas", **named).location.startswith("/ui/sign-in?next=")
    client.get(f"/ui/sign-in?code={services.tokens.create('ana', 'link')}", **named)
    assert client.get("/ui/entities/texas", **named).status_code == 200


def test_another_sites_page_cannot_read(client):
    assert client.get("/entities/Texas", headers={"Origin": "https://elsewhere.example"}).status_code == 401
