"""What the OpenAPI description needs beyond the routes' own declarations."""

from typing import Any

from apiflask import APIFlask

from .access import TOKEN_SCHEME
from .problems import Problem

_FILE = {"schema": {"type": "string", "format": "binary"}}
_FORM = {"schema": {"type": "object", "properties": {"file": _FILE["schema"]}}}
_FILES = {"application/octet-stream": _FILE, "multipart/form-data": _FORM}
_ARTICLE = {
    "schema": {"type": "object"},
    "example": {"title": "A vote", "text": "The Senate passed the bill."},
}
_BODIES = {
    ("post", "/articles"): {"application/json": _ARTICLE} | _FILES,
    ("post", "/restore"): _FILES,
    ("put", "/schema"): {"application/toml": {"schema": {"type": "string"}}},
}
_ANSWERS = {
    "/backup": "application/zip",
    "/browser/style.grass": "text/plain",
    "/jobs/{job_id}/log": "text/plain",
    "/metrics": "text/plain",
}


def describe(app: APIFlask) -> None:
    app.config["OPENAPI_VERSION"] = "3.1.0"
    app.config["HTTP_ERROR_SCHEMA"] = app.config["VALIDATION_ERROR_SCHEMA"] = Problem.model_json_schema()
    app.security_schemes = {TOKEN_SCHEME: {"type": "http", "scheme": "bearer"}}
    app.spec_processor(_completed)


def _completed(spec: Any) -> Any:
    """With the bodies and answers that are files, and with errors as the problem documents that they are."""
    problem = {"application/problem+json": {"schema": {"$ref": "#/components/schemas/HTTPError"}}}
    for path, operations in spec["paths"].items():
        for method, operation in operations.items():
            is_import = path.startswith("/imports/") and path != "/imports/starter"
            if body := _FILES if is_import else _BODIES.get((method, path)):
                operation["requestBody"] = {"content": body}
            answers = {str(status): answer for status, answer in operation["responses"].items()}
            operation["responses"] = answers
            if (
                media_type := "application/octet-stream"
                if path.startswith("/exports/")
                else _ANSWERS.get(path)
            ):
                answers["200"] = {"description": "The file", "content": {media_type: _FILE}}
            if not any(status.startswith("2") for status in answers):
                answers["200"] = {"description": "Successful response", "content": {"application/json": {}}}
            answers["default"] = {"description": "Any other failure, such as 503 while Neo4j is down"}
            for status, answer in answers.items():
                if not status.startswith("2"):
                    answer["content"] = problem
    return spec
