"""The Flask application."""

from functools import partial
from importlib.metadata import version

from apiflask import APIFlask
from flask import Response

from . import (
    article_routes,
    edit_routes,
    entity_routes,
    file_routes,
    history_routes,
    model_routes,
    store_routes,
    tuple_routes,
)
from .access import TOKEN_SCHEME, guard_reads
from .problems import Problem, report_problems
from .services import Services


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
    app.security_schemes = {TOKEN_SCHEME: {"type": "http", "scheme": "bearer"}}
    app.config["HTTP_ERROR_SCHEMA"] = app.config["VALIDATION_ERROR_SCHEMA"] = Problem.model_json_schema()
    app.json.sort_keys = False  # pyright: ignore[reportAttributeAccessIssue]
    report_problems(app)
    app.before_request(partial(guard_reads, listens_on_loopback))
    for module in (
        entity_routes,
        edit_routes,
        article_routes,
        tuple_routes,
        history_routes,
        file_routes,
        store_routes,
        model_routes,
    ):
        app.register_blueprint(module.routes)

    @app.get("/")
    def index() -> dict[str, str]:
        """Where to start."""
        return {"name": "Politigraph", "routes": "/openapi.json", "example": "/entities/ted-cruz/neighbors"}

    @app.get("/health")
    def health() -> dict[str, str]:
        """200 while Neo4j answers, and 503 while it does not."""
        services.graph.run("store/ping")
        return {"status": "ok"}

    @app.after_request
    def forbid_sniffing(response: Response) -> Response:
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    return app
