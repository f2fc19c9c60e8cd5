"""The store as a whole: its status, its schema, its tokens, and what Neo4j Browser needs."""

from datetime import datetime

from apiflask import APIBlueprint
from flask import Response, request

from ..core.files import decode
from ..core.records import Record
from ..kg.browser import ReadyQuery, ready_queries, style_sheet
from ..kg.editing.journal import Author
from ..kg.editing.schema_edits import set_schema
from ..kg.schema import Schema
from .access import caller, needs_token
from .edit_routes import Why
from .services import services
from .status import Status, read_status
from .tokens import Use

routes = APIBlueprint("store", __name__)


class TokenName(Record):
    name: str
    created: datetime
    use: Use


class TokenList(Record):
    tokens: list[TokenName]


class ReadyQueries(Record):
    queries: list[ReadyQuery]


@routes.get("/status")
@routes.output(Status)
def show_status() -> Status:
    """Counts, active runs, and the facts that break the schema or have no source."""
    return read_status(services().graph, services().settings)


@routes.get("/schema")
@routes.output(Schema)
def show_schema() -> Schema:
    """The kinds of entity, the relations and the score bands."""
    return services().graph.read_schema()


@routes.put("/schema")
@needs_token(routes)
@routes.input(Why, location="query", arg_name="why")
@routes.output(Schema)
@routes.doc(responses=[409])
def replace_schema(why: Why) -> Schema:
    """Use the schema file in the body."""
    set_schema(
        services().graph, decode(request.get_data(), "The schema"), Author(by=caller(), reason=why.reason)
    )
    return services().graph.schema


def _token_list() -> TokenList:
    return TokenList(
        tokens=[
            TokenName(name=token.name, created=token.created, use=token.use)
            for token in services().tokens.all()
        ]
    )


@routes.get("/tokens")
@needs_token(routes)
@routes.output(TokenList)
def list_tokens() -> TokenList:
    """The tokens' names. Only the command line makes tokens, so that nobody can sign as another."""
    return _token_list()


@routes.delete("/tokens/<path:name>")
@needs_token(routes)
@routes.output(TokenList)
def revoke_token(name: str) -> TokenList:
    """End every token with this name, and list those that are left."""
    services().tokens.revoke(name)
    return _token_list()


@routes.get("/browser/queries")
@routes.output(ReadyQueries)
def list_ready_queries() -> ReadyQueries:
    """Queries to paste into Neo4j Browser."""
    return ReadyQueries(queries=ready_queries())


@routes.get("/browser/style.grass")
def show_style() -> Response:
    """A style sheet to drop onto Neo4j Browser."""
    return Response(style_sheet(), mimetype="text/plain")
