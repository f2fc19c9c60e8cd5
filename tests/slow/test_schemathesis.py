"""Requests made up from the OpenAPI description, valid and not, against a small store."""

import socket
from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.strategies import booleans
from schemathesis.checks import not_a_server_error

from politigraph.api.app import create_app
from politigraph.api.services import Services

from support import labelled_articles, store

pytestmark = pytest.mark.slow
EXAMPLES = 20
schemathesis.serializer.alias("application/toml", "text/plain")


@pytest.fixture
def no_other_host(monkeypatch):
    """Made-up addresses must lead nowhere."""
    look_up = socket.getaddrinfo

    def loopback_only(host, *arguments, **options):
        if host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)


def real_ids(client):
    def first(path, key, field="id"):
        return client.get(path).json[key][0][field]

    return {
        "/entities": "ada-vale",
        "/triples": first("/entities/ada-vale/neighbors", "neighbors", "triple_id"),
        "/articles": "a1",
        "/tuples": first("/tuples", "tuples"),
        "/history": 1,
        "/runs": "starter",
    }


def test_no_request_ends_in_a_server_error(desk, blank_settings, request):
    store(desk.graph, labelled_articles(6))
    services = Services.of(desk.graph, blank_settings)
    services.analyzer.load()
    request.getfixturevalue("no_other_host")
    app = create_app(services, listens_on_loopback=True)
    ids, headers = (
        real_ids(app.test_client()),
        {"Authorization": f"Bearer {services.tokens.create('fuzzer')}"},
    )
    schema = schemathesis.openapi.from_wsgi("/openapi.json", app)
    operations = [result.ok() for result in schema.get_all_operations()]
    failures, answered = {}, set()

    def attempt(operation, case, is_real):
        # Downloads from the sources' makers rightly fail with 503 here.
        with suppress(AttributeError):
            case.query.pop("fetch", None)
        if is_real and (id := ids.get("/" + operation.path.split("/")[1])):
            case.path_parameters = dict.fromkeys(case.path_parameters or (), id)
        response = case.call(headers=headers)
        if response.status_code < 300:
            answered.add(operation.label)
        try:
            case.validate_response(response, checks=[not_a_server_error])
        except BaseException as failure:
            failures[operation.label] = f"{case.as_curl_command()[:600]}\n{failure!r}"

    # What destroys comes last, so that the others have something to work on.
    for operation in sorted(operations, key=lambda operation: operation.method.lower() == "delete"):
        modes = schemathesis.GenerationMode

        @settings(
            max_examples=EXAMPLES,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(
            case=operation.as_strategy(modes.POSITIVE) | operation.as_strategy(modes.NEGATIVE),
            is_real=booleans(),
        )
        def try_out(case, is_real):
            attempt(case.operation, case, is_real)

        try_out()
    assert failures == {}
    assert len(answered) > len(operations) / 2
