"""Editing facts and entities."""

from typing import Any

from apiflask import APIBlueprint
from flask import request, url_for
from pydantic import BaseModel, Field

from ..core.records import Record
from ..kg.editing import edits
from ..kg.editing.apply import Applied, apply_batch, apply_edit
from ..kg.entities import Profile
from ..kg.triples import Triple, get_triple
from .access import caller, needs_token
from .services import services

routes = APIBlueprint("edits", __name__)
Answer = tuple[Triple | Profile, int, dict[str, str]]
MAY_CONFLICT = [404, 409, 412]


class Why(Record):
    reason: edits.Reason = None


class Retraction(Why):
    with_facts: bool = Field(default=False, description="Retract its facts too.")


class MergeRequest(Why):
    into: edits.Reference


def etag_header(item: Triple | Profile) -> dict[str, str]:
    return {"ETag": f'"{item.etag}"'}


def change_header(change: int | None) -> dict[str, str]:
    return {"Change-Id": str(change)} if change else {}


def _apply(kind: type[edits.Edit], asked: BaseModel, **subject: Any) -> Answer:
    if subject:
        subject["if_match"] = request.headers.get("If-Match")
    edited = apply_edit(
        services().graph, kind.parse(asked.model_dump(exclude_unset=True) | subject), caller()
    )
    headers = {} if request.method == "DELETE" else etag_header(edited.result)
    headers |= change_header(edited.change)
    if not subject:
        is_triple = isinstance(edited.result, Triple)
        target = (
            url_for(".show_triple", id=edited.result.id)
            if is_triple
            else url_for("entities.get_entity", name=edited.result.id)
        )
        headers["Location"] = target
    return edited.result, 201 if edited.created else 200, headers


@routes.post("/triples")
@needs_token(routes)
@routes.input(edits.NewTriple, arg_name="asked")
@routes.output(Triple, status_code=201)
@routes.doc(responses=[200, 404, 409])
def add_triple(asked: edits.NewTriple) -> Answer:
    """Add a fact. One that is there already answers 200, and gains the source."""
    return _apply(edits.AddTriple, asked)


@routes.get("/triples/<path:id>")
@routes.output(Triple)
def show_triple(id: str) -> tuple[Triple, dict[str, str]]:
    """One fact, with its ETag."""
    triple = get_triple(services().graph, id)
    return triple, etag_header(triple)


@routes.patch("/triples/<path:id>")
@needs_token(routes)
@routes.input(edits.TripleChanges, arg_name="asked")
@routes.output(Triple)
@routes.doc(responses=MAY_CONFLICT)
def change_triple(id: str, asked: edits.TripleChanges) -> Answer:
    """Change a fact. It keeps its id. Send If-Match to be sure that nobody else has changed it."""
    return _apply(edits.ChangeTriple, asked, id=id)


@routes.delete("/triples/<path:id>")
@needs_token(routes)
@routes.input(Why, location="query", arg_name="asked")
@routes.output(Triple)
@routes.doc(responses=MAY_CONFLICT)
def retract_triple(id: str, asked: Why) -> Answer:
    """Retract a fact. The history keeps it, and no import brings it back."""
    return _apply(edits.RetractTriple, asked, id=id)


@routes.post("/entities")
@needs_token(routes)
@routes.input(edits.NewEntity, arg_name="asked")
@routes.output(Profile, status_code=201)
@routes.doc(responses=[409])
def add_entity(asked: edits.NewEntity) -> Answer:
    """Add an entity."""
    return _apply(edits.AddEntity, asked)


@routes.patch("/entities/<path:name>")
@needs_token(routes)
@routes.input(edits.EntityChanges, arg_name="asked")
@routes.output(Profile)
@routes.doc(responses=MAY_CONFLICT)
def change_entity(name: str, asked: edits.EntityChanges) -> Answer:
    """Change an entity's name, kind, aliases or outside ids. It keeps its id."""
    return _apply(edits.ChangeEntity, asked, entity=name)


@routes.delete("/entities/<path:name>")
@needs_token(routes)
@routes.input(Retraction, location="query", arg_name="asked")
@routes.output(Profile)
@routes.doc(responses=MAY_CONFLICT)
def retract_entity(name: str, asked: Retraction) -> Answer:
    """Retract an entity."""
    return _apply(edits.RetractEntity, asked, entity=name)


@routes.post("/entities/<path:name>/merge")
@needs_token(routes)
@routes.input(MergeRequest, arg_name="asked")
@routes.output(Profile)
@routes.doc(responses=MAY_CONFLICT)
def merge_entity(name: str, asked: MergeRequest) -> Answer:
    """Merge an entity into another, with its facts and mentions. Its id still resolves."""
    return _apply(edits.Merge, asked, entity=name)


@routes.post("/batch")
@needs_token(routes)
@routes.input(edits.Batch, arg_name="batch")
@routes.output(Applied)
@routes.doc(responses=MAY_CONFLICT)
def apply_edits(batch: edits.Batch) -> Applied:
    """Several edits as one change, all or nothing."""
    return apply_batch(services().graph, batch, caller())
