"""An id and a log line for requests, and figures for Prometheus."""

import logging
import secrets
import time
from collections.abc import Iterator
from typing import get_args

from apiflask import APIFlask
from flask import Response, g, has_request_context, request
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from ..core.errors import UnavailableError
from ..kg.counts import count
from .jobs import Status
from .services import services

BUCKETS = (0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60)
SLOW_SECONDS = 1
log = logging.getLogger(__name__)


def start_logging() -> None:
    """To standard error, where each line that a request causes has its id."""

    def add_id(record: logging.LogRecord) -> bool:
        record.request = g.get("request_id", "-") if has_request_context() else "-"
        return True

    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(request)s %(message)s"))
    handler.addFilter(add_id)
    logging.basicConfig(handlers=[handler])
    log.setLevel(logging.INFO)
    # A queue of requests is no news to the user.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)


def monitor(app: APIFlask) -> None:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_Home())
    seconds = Histogram(
        "politigraph_request_seconds",
        "Time to answer.",
        ("method", "route", "status"),
        registry=registry,
        buckets=BUCKETS,
    )

    @app.before_request
    def begin() -> None:
        g.request_id, g.began = secrets.token_hex(6), time.perf_counter()

    @app.after_request
    def end(response: Response) -> Response:
        took, rule = time.perf_counter() - g.began, request.url_rule
        # The route, not the address: users' text and sign-in codes stay out of both.
        method, route = (request.method, rule.rule) if rule else ("-", "-")
        seconds.labels(method, route, response.status_code).observe(took)
        if request.method != "GET" or response.status_code >= 400 or took >= SLOW_SECONDS:
            log.info("%s %s %d %.0f ms", method, route, response.status_code, 1000 * took)
        response.headers["X-Request-Id"] = g.request_id
        return response

    @app.get("/metrics")
    def metrics() -> Response:
        """Requests, the store's size and the jobs, in Prometheus's text format."""
        return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


class _Home(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            counts = count(services().graph).model_dump(exclude={"corpora"})
        except UnavailableError:
            counts = {}
        yield GaugeMetricFamily("politigraph_neo4j_up", "Whether Neo4j answers.", bool(counts))
        for name, number in counts.items():
            yield GaugeMetricFamily(f"politigraph_{name}", f"The {name} in the store.", number)
        jobs = GaugeMetricFamily("politigraph_jobs", "Training jobs.", labels=["status"])
        statuses = [job.status for job in services().jobs.all()]
        for status in get_args(Status):
            jobs.add_metric([status], statuses.count(status))
        yield jobs
