"""Commands for the history and the review queue."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .options import Json, Limit, Reason, given
from .output import say, say_more, say_some, warn
from .workspace import analyst, workspace

if TYPE_CHECKING:
    from ..kg.history import Change

review = typer.Typer(help="List what machines have proposed, and accept or reject it.")
ProposalIds = Annotated[list[str], typer.Argument(metavar="ID...", help="As `review` shows them.")]
Offset = Annotated[int | None, typer.Option(help="How many to pass over first.")]
STEPS_IN_A_LIST = 5


def history(
    context: typer.Context,
    entity: Annotated[str | None, typer.Argument(help="Only changes to this entity and its facts.")] = None,
    by: Annotated[str | None, typer.Option(help="Only this analyst's changes.")] = None,
    triple: Annotated[str | None, typer.Option(help="Only changes to the fact with this id.")] = None,
    limit: Limit = None,
    cursor: Annotated[int | None, typer.Option(help="Where the last page ended.")] = None,
    as_json: Json = False,
) -> None:
    """Show who changed what, newest first."""
    from ..kg.history import HistoryQuery, history
    from ..kg.sweep import sweep

    query = HistoryQuery.parse(given(context))
    with workspace() as (graph, _, progress):
        sweep(graph, progress)
        found = history(graph, query)
    if as_json:
        return print(found.model_dump_json())
    for change in found.changes:
        _show(change, None if entity or triple else STEPS_IN_A_LIST)
    say_more(found.next)


def change(
    context: typer.Context, id: int, offset: Offset = None, limit: Limit = None, as_json: Json = False
) -> None:
    """Show the steps of one change."""
    from ..kg.history import StepQuery, get_change

    query = StepQuery.parse(given(context, "id"))
    with workspace() as (graph, _, _):
        found = get_change(graph, id, query)
    print(found.model_dump_json()) if as_json else _show(found, None)


def _show(change: Change, most: int | None) -> None:
    action = {
        "import": f"imported {change.dataset}: ",
        "undo": f"undid {change.undoes}: ",
        "merge": "merged: ",
    }
    undone = " (undone)" if change.undone else ""
    when = change.at[:16].replace("T", " ")
    say(f"{change.id}  {when}  {change.by}  {action.get(change.action, '')}{change.summary}{undone}")
    if change.reason:
        say(f"    reason: {change.reason}")
    steps = [step.summary for step in change.steps[:most] if step.summary != change.summary]
    for step in steps:
        say(f"    {step}")
    if steps and len(change.steps[:most]) < change.step_count:
        say(f"    … `politigraph change {change.id}` pages through all {change.step_count:,} steps")


def undo(
    id: Annotated[int, typer.Argument(help="As `history` shows it.")],
    reason: Reason = None,
    as_json: Json = False,
) -> None:
    """Undo an edit, a merge, a verdict, a whole import or an undo."""
    from ..kg.editing.journal import Author
    from ..kg.editing.undo import undo

    with workspace() as (graph, settings, _):
        undone = undo(graph, id, Author.parse({"by": analyst(settings), "reason": reason or None}))
    if as_json:
        return print(undone.model_dump_json())
    say(f"Change {undone.change} {undone.summary}." if undone.change else "Nothing was left to undo.")
    say_some("Kept", undone.kept)


def duplicates() -> None:
    """Look for entities that are likely the same, and put them in the review queue."""
    from ..kg.duplicates import suggest_duplicates

    with workspace() as (graph, _, _):
        say(
            f"Pairs new to the queue: {suggest_duplicates(graph)}. `politigraph review --kind "
            "duplicate` lists them."
        )


@review.callback(invoke_without_command=True)
def list_proposals(
    context: typer.Context,
    status: Annotated[str | None, typer.Option(help="pending, accepted or rejected.")] = None,
    kind: Annotated[str | None, typer.Option(help="duplicate, fact or entity.")] = None,
    offset: Offset = None,
    limit: Limit = None,
    as_json: Json = False,
) -> None:
    if context.invoked_subcommand:
        return
    from ..kg.review import ReviewQuery, queue

    query = ReviewQuery.parse(given(context))
    with workspace() as (graph, _, _):
        found = queue(graph, query)
    if as_json:
        return print(found.model_dump_json())
    for proposal in found.proposals:
        say(f"{proposal.id}  {proposal.summary}\n    {proposal.reason}")
    warn(f"{len(found.proposals)} of {found.total} {query.status}.")


@review.command()
def accept(ids: ProposalIds, reason: Reason = None) -> None:
    """Make these proposals' edits, in your name."""
    _decide(ids, "accepted", reason)


@review.command()
def reject(ids: ProposalIds, reason: Reason = None) -> None:
    """Reject these proposals. They are not made again."""
    _decide(ids, "rejected", reason)


def _decide(ids: list[str], status: Literal["accepted", "rejected"], reason: str | None) -> None:
    from ..kg.editing.journal import Author
    from ..kg.review import decide

    with workspace() as (graph, settings, _):
        for id in ids:
            proposal = decide(
                graph, id, status, Author.parse({"by": analyst(settings), "reason": reason or None})
            )
            say(f"Change {proposal.change} {status} the proposal to {proposal.summary}.")
