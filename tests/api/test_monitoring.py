import logging

from prometheus_client.parser import text_string_to_metric_families

from politigraph.api import limits


def test_metrics_count_requests_by_route_and_keep_users_text_out(client):
    client.get("/entities/Ted Cruz/neighbors")
    text = client.get("/metrics").text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    route = {"method": "GET", "route": "/entities/<path:name>/neighbors", "status": "200"}
    assert [s.value for s in samples if s.name.endswith("seconds_count") and s.labels == route] == [1]
    assert next(sample.value for sample in samples if sample.name == "politigraph_facts") > 10_000
    assert "Cruz" not in text


def test_a_refusal_is_logged_by_its_route_and_has_an_id(client, caplog):
    with caplog.at_level(logging.INFO):
        response = client.get("/ui/sign-in?code=pg_secret")
    assert response.headers["X-Request-Id"]
    assert "GET /ui/sign-in 401" in caplog.text and "pg_secret" not in caplog.text


def test_a_read_is_stopped_at_its_time_limit(client, monkeypatch):
    monkeypatch.setattr(limits, "READ_SECONDS", 0)
    response = client.get("/entities/Texas/neighbors")
    assert response.status_code == 503
    assert "took longer" in response.json["detail"]
