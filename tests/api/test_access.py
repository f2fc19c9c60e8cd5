import pytest

from politigraph.api.app import create_app


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer é"}])
@pytest.mark.parametrize(
    "call", ["POST /train", "GET /jobs", "GET /jobs/1", "DELETE /jobs/1", "POST /runs/starter/activate"]
)
def test_writes_and_jobs_need_a_token(client, signed, call, headers):
    method, path = call.split()
    response = client.open(path, method=method, headers=headers)
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert client.open(path, method=method, headers=signed).status_code != 401


def test_off_loopback_reads_need_a_token_too(services, signed):
    client = create_app(services, listens_on_loopback=False).test_client()
    assert client.get("/entities/Texas").status_code == 401
    assert client.get("/entities/Texas", headers=signed).status_code == 200
    assert client.get("/health").status_code == 200


@pytest.mark.parametrize("headers", [{"Host": "rebound.example"}, {"X-Forwarded-For": "203.0.113.1"}])
def test_a_request_from_outside_that_arrives_on_loopback_needs_a_token(client, headers):
    assert client.get("/entities/Texas", headers=headers).status_code == 401


def test_a_token_is_not_kept_and_stops_working_once_revoked(client, services, settings, signed):
    secret = signed["Authorization"].split()[1]
    assert secret not in (settings.home / "access" / "tokens.json").read_text()
    services.tokens.revoke("ana")
    assert client.get("/jobs", headers=signed).status_code == 401
