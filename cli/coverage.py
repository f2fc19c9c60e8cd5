"""Commands about how stored articles lean."""

from typing import TYPE_CHECKING, Annotated

import typer

from .options import Corpus, Json, Limit, Outlet, Side, Since, Topic, Until, given
from .output import say, table
from .workspace import workspace

if TYPE_CHECKING:
    from ..kg.news.coverage import Tally


def predict(
    again: Annotated[
        bool, typer.Option("--all", help="Those with a prediction too, as after edits.")
    ] = False,
) -> None:
    """Judge the stored articles that the active runs have not. A stopped run can be repeated."""
    from ..models.panel import Panel
    from ..models.predicting import predict, unread

    with workspace() as (graph, settings, progress):
        panel = Panel(graph, settings)
        predict(graph, panel, ids := unread(graph, panel.runs, or_read=again), progress)
    say(f"Articles judged: {len(ids):,}.")


def coverage(
    context: typer.Context,
    by: Annotated[str | None, typer.Option(help="entity, outlet, side, topic, month or year.")] = None,
    entity: Annotated[str | None, typer.Option(help="Only the articles that mention it.")] = None,
    task: Annotated[str | None, typer.Option(help="If not perspective.")] = None,
    topic: Topic = None,
    outlet: Outlet = None,
    side: Side = None,
    since: Since = None,
    until: Until = None,
    corpus: Corpus = None,
    limit: Limit = None,
    as_json: Json = False,
) -> None:
    """Count how stored articles lean, with each syndicated story once."""
    from ..kg.news.coverage import CoverageQuery, coverage

    query = CoverageQuery.parse(given(context))
    with workspace() as (graph, _, _):
        found = coverage(graph, query)
    if as_json:
        return print(found.model_dump_json())
    labels, counts = list(found.total.labels), ("unsure", "labelled", "declined", "unread")

    def row(name: str, tally: Tally) -> list[str]:
        numbers = (
            *(tally.labels.get(label, 0) for label in labels),
            *(getattr(tally, one) for one in counts),
        )
        return [name, *map(str, (tally.articles, tally.stories, *numbers))]

    rows = [*(row(group.name or "(none)", group) for group in found.groups), row("all", found.total)]
    table([*map(str.upper, (found.by, "articles", "stories", *labels, *counts))], rows)
