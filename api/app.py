"""The Flask application."""

from functools import partial
from importlib.metadata import version

from apiflask import APIFlask
from flask import Response, redirect
from flask.typing import ResponseReturnValue

from . import (
    article_routes,
    edit_routes,
    entity_routes,
    file_routes,
    history_routes,
    model_routes,
    reconcile_routes,
    store_routes,
    tuple_routes,
)
from .access import guard_reads
from .description import describe
from .limits import limit_requests
from .monitoring import monitor
from .pages.site import add_pages, problem_page
from .problems import report_problems, wants_a_page
from .services import Services

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(services: Services, *, listens_on_loopback: bool) -> APIFlask:
    # APIFlask's own documentation page would load its scripts from a CDN.
    app = APIFlask(
        __name__,
        title="Politigraph",
        version=version("politigraph"),
        docs_path=None,
        static_folder=None,  # pyright: ignore[reportArgumentType]
    )
    app.extensions["politigraph"] = services
    app.json.sort_keys = False  # pyright: ignore[reportAttributeAccessIssue]
    describe(app)
    report_problems(app, problem_page)
    monitor(app)
    app.before_request(partial(guard_reads, listens_on_loopback))
    limit_requests(app)
    for module in (
        entity_routes,
        edit_routes,
        article_routes,
        tuple_routes,
        history_routes,
        file_routes,
        store_routes,
        model_routes,
        reconcile_routes,
    ):
        app.register_blueprint(module.routes)
    add_pages(app)

    @app.get("/")
    def index() -> ResponseReturnValue:
        """Where to start. A browser is sent on to the pages."""
        start = {"name": "Politigraph", "routes": "/openapi.json", "example": "/entities/ted-cruz/neighbors"}
        return redirect("/ui") if wants_a_page() else start

    @app.get("/health")
    def health() -> dict[str, str]:
        """200 while Neo4j answers, and 503 while it does not."""
        services.graph.run("store/ping")
        return {"status": "ok"}

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.extend(HEADERS)
        return response

    return app
