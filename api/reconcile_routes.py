"""The W3C Reconciliation API 0.2, which OpenRefine speaks."""

from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from apiflask import APIBlueprint
from flask import Response, request
from pydantic import Field, TypeAdapter, ValidationError

from ..core.errors import ConflictError, InvalidInputError, NotFoundError, TooLargeError
from ..core.records import MAX_NAME
from ..kg.entities import candidates, ranked, resolve
from ..kg.reconciling import MOST_QUERIES, Extension, Lenient, Query, extend, named, reconcile
from .access import is_loopback
from .services import services
from .sessions import host_in

routes = APIBlueprint("reconciliation", __name__)
SUGGESTED = 10
_QUERIES, _EXTENSION = TypeAdapter(dict[str, Query]), TypeAdapter(Extension)


class Reconciliation(Lenient):
    queries: str | None = Field(default=None, description='JSON, such as {"q0": {"query": "Ted Cruz"}}.')
    extend: str | None = Field(
        default=None, description='JSON, such as {"ids": ["ted-cruz"], "properties": [{"id": "from"}]}.'
    )


class Prefix(Lenient):
    prefix: str = Field(default="", max_length=MAX_NAME)
    cursor: int = Field(default=0, ge=0, le=200)


class OfType(Lenient):
    type: str | None = None
    limit: int | None = Field(default=None, ge=0, le=1000)


@routes.after_request
def allow_other_origins(response: Response) -> Response:
    """Those on this machine, as OpenRefine is. Any other has had to send a token, or only asks if it may."""
    origin = request.origin
    if origin and (is_loopback(host_in(origin)) or request.authorization or request.method == "OPTIONS"):
        response.access_control_allow_origin = "*"
        response.headers["Access-Control-Allow-Headers"] = "Authorization, Content-Type, X-Requested-With"
    response.vary.add("Origin")
    return response


@routes.get("/reconcile")
@routes.input(Reconciliation, location="query", arg_name="asked")
@routes.doc(responses=[413])
def get_reconciled(asked: Reconciliation) -> dict[str, Any]:
    """The service's manifest, or with `queries` or `extend` their answer."""
    return _answer(asked)


@routes.post("/reconcile")
@routes.input(Reconciliation, location="form", arg_name="asked")
@routes.doc(responses=[413])
def post_reconciled(asked: Reconciliation) -> dict[str, Any]:
    """Match up to 25 names, or fetch the facts of matched entities."""
    return _answer(asked)


@routes.get("/reconcile/suggest/entity")
@routes.input(Prefix, location="query", arg_name="asked")
def suggest_entities(asked: Prefix) -> dict[str, Any]:
    """Complete an entity's name."""
    graph, ids = services().graph, []
    if asked.prefix.strip():
        with suppress(NotFoundError, ConflictError):
            ids.append(resolve(graph, asked.prefix).id)
        ids += [id for id, _ in ranked(graph, asked.prefix) if id not in ids]
    return {
        "result": [
            one.model_dump(include={"id", "name", "description"})
            | {"notable": [named(one.type).model_dump()]}
            for one in candidates(graph, ids[asked.cursor : asked.cursor + SUGGESTED])
        ]
    }


@routes.get("/reconcile/suggest/type")
@routes.input(Prefix, location="query", arg_name="asked")
def suggest_types(asked: Prefix) -> dict[str, Any]:
    """Complete a kind of entity."""
    return {"result": _named(services().graph.schema.kinds, asked.prefix)[asked.cursor :]}


@routes.get("/reconcile/suggest/property")
@routes.input(Prefix, location="query", arg_name="asked")
def suggest_properties(asked: Prefix) -> dict[str, Any]:
    """Complete a relation."""
    return {"result": _named(services().graph.schema.relations, asked.prefix)[asked.cursor :]}


@routes.get("/reconcile/properties")
@routes.input(OfType, location="query", arg_name="asked")
def propose_properties(asked: OfType) -> dict[str, Any]:
    """The relations that can be fetched for a kind of entity."""
    relations = services().graph.schema.relations.items()
    fitting = (name for name, relation in relations if not asked.type or asked.type in relation.head)
    return asked.model_dump(exclude_none=True) | {"properties": _named(fitting)[: asked.limit]}


def _answer(asked: Reconciliation) -> dict[str, Any]:
    graph = services().graph
    if asked.extend is not None:
        return extend(graph, _parsed(_EXTENSION, asked.extend))
    if asked.queries is None:
        return _manifest()
    if len(queries := _parsed(_QUERIES, asked.queries)) > MOST_QUERIES:
        raise TooLargeError(f"Send at most {MOST_QUERIES} queries at a time.")
    return {key: reconcile(graph, query).model_dump() for key, query in queries.items()}


def _parsed(shape: TypeAdapter[Any], text: str) -> Any:
    try:
        return shape.validate_json(text)
    except ValidationError as error:
        raise InvalidInputError.from_validation(error) from None


def _manifest() -> dict[str, Any]:
    root = request.url_root

    def service(path: str) -> dict[str, str]:
        return {"service_url": f"{root}reconcile", "service_path": path}

    return {
        "versions": ["0.2"],
        "name": "Politigraph",
        "serviceVersion": version("politigraph"),
        "identifierSpace": f"{root}entities/",
        "schemaSpace": f"{root}schema",
        "defaultTypes": _named(services().graph.schema.kinds),
        "view": {"url": f"{root}ui/entities/{{{{id}}}}"},
        "suggest": {name: service(f"/suggest/{name}") for name in ("entity", "type", "property")},
        "extend": {"propose_properties": service("/properties")},
        "batchSize": MOST_QUERIES,
    }


def _named(ids: Iterable[str], part: str = "") -> list[dict[str, str]]:
    return [named(id).model_dump() for id in ids if part.strip().lower().replace(" ", "_") in id]
