"""Looking things up in the political graph."""

from datetime import date

from apiflask import APIBlueprint
from flask import Response
from pydantic import Field
from pydantic_core import to_json

from ..core.records import Record
from ..kg.entities import Profile, ProfileQuery, SearchResults, get_profile, search
from ..kg.hunches import Suggestions
from ..kg.memo import Memo
from ..kg.neighbors import Neighborhood, NeighborQuery, neighbors
from ..kg.paths import PathQuery, Paths, shortest_paths
from ..kg.vectors import Similar, Top
from ..models.embeddings.served import similar, suggestions
from .edit_routes import etag_header
from .services import services

routes = APIBlueprint("entities", __name__)
_neighborhoods = Memo(64_000_000, len)


class SearchQuery(Record):
    q: str = Field(description="A name, the start of one, or a misspelling.")
    limit: int = Field(default=20, ge=1, le=100)


@routes.get("/entities")
@routes.input(SearchQuery, location="query", arg_name="query")
@routes.output(SearchResults)
def search_entities(query: SearchQuery) -> SearchResults:
    """Search entities by name."""
    return SearchResults(entities=search(services().graph, query.q, query.limit))


@routes.get("/entities/<path:name>")
@routes.input(ProfileQuery, location="query", arg_name="query")
@routes.output(Profile)
@routes.doc(responses=[404, 409])
def get_entity(name: str, query: ProfileQuery) -> tuple[Profile, dict[str, str]]:
    """One entity, by id, name or alias, with its ETag."""
    profile = get_profile(services().graph, name, query)
    return profile, etag_header(profile)


@routes.get("/entities/<path:name>/neighbors")
@routes.input(NeighborQuery, location="query", arg_name="query")
@routes.output(Neighborhood)
@routes.doc(responses=[404, 409])
def get_neighbors(name: str, query: NeighborQuery) -> Response:
    """The political facts around an entity."""
    graph = services().graph
    # What is unverified depends on the day, and what is a relation on the schema as last read.
    key = (name, query, date.today(), graph.schema.all_types, graph.schema.kinds)
    answer = _neighborhoods.get(graph, key, lambda: to_json(neighbors(graph, name, query)))
    return Response(answer, mimetype="application/json")


@routes.get("/entities/<path:name>/paths")
@routes.input(PathQuery, location="query", arg_name="query")
@routes.output(Paths)
@routes.doc(responses=[404, 409])
def get_paths(name: str, query: PathQuery) -> Paths:
    """The shortest paths to another entity, leaving out hubs such as a congress."""
    return shortest_paths(services().graph, name, query)


@routes.get("/entities/<path:name>/similar")
@routes.input(Top, location="query", arg_name="query")
@routes.output(Similar)
@routes.doc(responses=[404, 409])
def get_similar(name: str, query: Top) -> Similar:
    """The entities of its kind that are nearest in the embeddings."""
    return similar(services().graph, services().runs, name, query)


@routes.get("/entities/<path:name>/suggestions")
@routes.input(Top, location="query", arg_name="query")
@routes.output(Suggestions)
@routes.doc(responses=[404, 409])
def get_suggestions(name: str, query: Top) -> Suggestions:
    """The facts about it that the graph most likely lacks."""
    return suggestions(services().graph, services().runs, name, query)
