"""The forms that change the graph, imports, and the history."""

from flask import request

from ...core.errors import InvalidInputError
from ...ingest.importers import IMPORTERS, import_files
from ...kg.entities import ProfileQuery, get_profile, resolve
from ...kg.history import HistoryQuery, StepQuery, get_change, history
from ...kg.triples import get_triple
from ..access import caller
from ..file_routes import UNNAMED, uploads
from ..services import services
from .common import asked, blueprint, page

routes = blueprint("editing")
KINDS = ("triples", "officeholders", "scorecard")


@routes.get("/new-fact")
def new_fact() -> str:
    graph = services().graph
    ends = {side: (name := request.args.get(side)) and resolve(graph, name) for side in ("head", "tail")}
    return page("forms/fact", fact=None, schema=graph.schema, relation=request.args.get("relation"), **ends)


@routes.get("/facts/<path:id>")
def change_fact(id: str) -> str:
    fact = get_triple(graph := services().graph, id)
    return page(
        "forms/fact", fact=fact, schema=graph.schema, relation=fact.relation, head=fact.head, tail=fact.tail
    )


@routes.get("/new-entity")
def new_entity() -> str:
    return page("forms/entity", entity=None, schema=services().graph.schema)


@routes.get("/edit/<path:name>")
def change_entity(name: str) -> str:
    graph = services().graph
    return page("forms/entity", entity=get_profile(graph, name, ProfileQuery()), schema=graph.schema)


@routes.get("/import")
def import_form() -> str:
    return page("import", kinds={kind: IMPORTERS[kind].about for kind in KINDS})


@routes.post("/import")
def import_file() -> str:
    """The browser keeps the file between the preview and the import, so the server need not."""
    by, files = caller(), uploads(UNNAMED)
    if (kind := request.form.get("kind")) not in KINDS:
        raise InvalidInputError.from_fields({"kind": f"choose one of {', '.join(KINDS)}"})
    return page(
        "imported", report=import_files(services().graph, kind, files, asked(IMPORTERS[kind].options), by)
    )


@routes.get("/history")
def changes() -> str:
    return page(
        "history", found=history(services().graph, query := asked(HistoryQuery, limit=25)), query=query
    )


@routes.get("/history/<int:id>")
def change(id: int) -> str:
    return page("change", change=get_change(services().graph, id, query := asked(StepQuery)), query=query)
