"""The history and the review queue."""

from apiflask import APIBlueprint

from ..core.records import Record
from ..kg.duplicates import suggest_duplicates
from ..kg.editing.journal import Author
from ..kg.editing.undo import Undone, undo
from ..kg.history import Change, History, HistoryPage, HistoryQuery, StepQuery, get_change, history
from ..kg.news.strangers import propose_strangers
from ..kg.review import Proposal, Queue, ReviewQuery, decide, get_proposal, queue
from .access import caller, needs_token
from .edit_routes import Why
from .services import services

routes = APIBlueprint("history", __name__)


class Queued(Record):
    proposed: int


def _author(why: Why) -> Author:
    return Author(by=caller(), reason=why.reason)


@routes.get("/history")
@routes.input(HistoryQuery, location="query", arg_name="query")
@routes.output(History)
@routes.doc(responses=[404, 409])
def list_changes(query: HistoryQuery) -> History:
    """Changes, newest first."""
    return history(services().graph, query)


@routes.get("/entities/<path:name>/history")
@routes.input(HistoryPage, location="query", arg_name="page")
@routes.output(History)
@routes.doc(responses=[404, 409])
def list_entity_changes(name: str, page: HistoryPage) -> History:
    """Changes to an entity and its facts, newest first."""
    return history(services().graph, HistoryQuery.parse(page.model_dump() | {"entity": name}))


@routes.get("/history/<int:id>")
@routes.input(StepQuery, location="query", arg_name="query")
@routes.output(Change)
def show_change(id: int, query: StepQuery) -> Change:
    """One change, with a page of its steps."""
    return get_change(services().graph, id, query)


@routes.post("/history/<int:id>/undo")
@needs_token(routes)
@routes.input(Why, arg_name="why")
@routes.output(Undone)
@routes.doc(responses=[404, 409])
def undo_change(id: int, why: Why) -> Undone:
    """Undo an edit, a merge, a verdict, a whole import or an undo."""
    return undo(services().graph, id, _author(why))


@routes.post("/duplicates")
@needs_token(routes)
@routes.output(Queued)
def find_duplicates() -> Queued:
    """Look for likely duplicates, and put them in the review queue."""
    return Queued(proposed=suggest_duplicates(services().graph))


@routes.post("/unlinked")
@needs_token(routes)
@routes.output(Queued)
def find_strangers() -> Queued:
    """Put the next 20 people whom articles name and the graph lacks in the review queue."""
    return Queued(proposed=propose_strangers(services().graph))


@routes.get("/review")
@routes.input(ReviewQuery, location="query", arg_name="query")
@routes.output(Queue)
def list_proposals(query: ReviewQuery) -> Queue:
    """What machines have proposed, oldest first."""
    return queue(services().graph, query)


@routes.get("/review/<id>")
@routes.output(Proposal)
def show_proposal(id: str) -> Proposal:
    """One proposal."""
    return get_proposal(services().graph, id)


@routes.post("/review/<id>/accept")
@needs_token(routes)
@routes.input(Why, arg_name="why")
@routes.output(Proposal)
@routes.doc(responses=[404, 409])
def accept_proposal(id: str, why: Why) -> Proposal:
    """Make a proposal's edits, in the caller's name."""
    return decide(services().graph, id, "accepted", _author(why))


@routes.post("/review/<id>/reject")
@needs_token(routes)
@routes.input(Why, arg_name="why")
@routes.output(Proposal)
@routes.doc(responses=[404, 409])
def reject_proposal(id: str, why: Why) -> Proposal:
    """Reject a proposal. It is not made again."""
    return decide(services().graph, id, "rejected", _author(why))
