"""Looking things up in the political graph."""

from apiflask import APIBlueprint
from pydantic import Field

from ..core.records import Record
from ..kg.entities import Candidate, Profile, profiles, resolve, search
from ..kg.neighbors import Neighborhood, NeighborQuery, neighbors
from .services import services

routes = APIBlueprint("entities", __name__)


class SearchQuery(Record):
    q: str = Field(description="A name, the start of one, or a misspelling.")
    limit: int = Field(default=20, ge=1, le=100)


class SearchResults(Record):
    entities: list[Candidate]


@routes.get("/entities")
@routes.input(SearchQuery, location="query", arg_name="query")
@routes.output(SearchResults)
def search_entities(query: SearchQuery) -> SearchResults:
    """Search entities by name."""
    return SearchResults(entities=search(services().graph, query.q, query.limit))


@routes.get("/entities/<path:name>")
@routes.output(Profile)
@routes.doc(responses=[404, 409])
def get_entity(name: str) -> Profile:
    """One entity, by id, name or alias."""
    graph = services().graph
    return profiles(graph, [resolve(graph, name).id])[0]


@routes.get("/entities/<path:name>/neighbors")
@routes.input(NeighborQuery, location="query", arg_name="query")
@routes.output(Neighborhood)
@routes.doc(responses=[404, 409])
def get_neighbors(name: str, query: NeighborQuery) -> Neighborhood:
    """The political facts around an entity."""
    return neighbors(services().graph, name, query)
