"""What the news says, and who says it."""

from apiflask import APIBlueprint

from ..kg.news import corrections
from ..kg.news.outlets import Outlet, Outlets, outlets
from ..kg.news.stored_tuples import StoredTuple, TupleList, TupleQuery, get_tuple, list_tuples
from ..kg.triples import Triple
from .access import caller, needs_token
from .edit_routes import change_header
from .services import services

routes = APIBlueprint("tuples", __name__)


@routes.get("/tuples")
@routes.input(TupleQuery, location="query", arg_name="query")
@routes.output(TupleList)
@routes.doc(responses=[404, 409])
def find_tuples(query: TupleQuery) -> TupleList:
    """Tuples by entity, verb, outlet, side and date, newest article first."""
    return list_tuples(services().graph, query)


@routes.get("/entities/<path:name>/tuples")
@routes.input(TupleQuery, location="query", arg_name="query")
@routes.output(TupleList)
@routes.doc(responses=[404, 409])
def find_entity_tuples(name: str, query: TupleQuery) -> TupleList:
    """The tuples that an entity is the subject or an object of."""
    return list_tuples(services().graph, TupleQuery.parse(query.model_dump() | {"entity": name}))


@routes.get("/tuples/<path:id>")
@routes.output(StoredTuple)
def show_tuple(id: str) -> StoredTuple:
    """One tuple."""
    return get_tuple(services().graph, id)


@routes.patch("/tuples/<path:id>")
@needs_token(routes)
@routes.input(corrections.TupleCorrection, arg_name="asked")
@routes.output(StoredTuple)
def correct_tuple(id: str, asked: corrections.TupleCorrection) -> tuple[StoredTuple, dict[str, str]]:
    """Correct a tuple, or with `rejected` take it out of all answers."""
    found, change = corrections.correct_tuple(services().graph, id, asked, caller())
    return found, change_header(change)


@routes.post("/tuples/<path:id>/fact")
@needs_token(routes)
@routes.input(corrections.FactFromTuple, arg_name="asked")
@routes.output(Triple, status_code=201)
@routes.doc(responses=[200, 404, 409])
def make_fact(id: str, asked: corrections.FactFromTuple) -> tuple[object, int, dict[str, str]]:
    """Make a fact of a tuple, with its article as the source."""
    edited = corrections.make_fact(services().graph, id, asked, caller())
    return edited.result, 201 if edited.created else 200, change_header(edited.change)


@routes.get("/outlets")
@routes.output(Outlets)
def list_outlets() -> Outlets:
    """Outlets and their ratings."""
    return outlets(services().graph)


@routes.put("/outlets/<path:name>")
@needs_token(routes)
@routes.input(corrections.Rating, arg_name="rating")
@routes.output(Outlet)
def rate_outlet(name: str, rating: corrections.Rating) -> tuple[Outlet, dict[str, str]]:
    """Set an outlet's side, with a source."""
    outlet, change = corrections.rate_outlet(services().graph, name, rating, caller())
    return outlet, change_header(change)
