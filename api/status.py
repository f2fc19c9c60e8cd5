"""What a home holds, and what in it needs attention."""

from pydantic import Field

from ..core.settings import Settings
from ..kg.audit import Finding, audit
from ..kg.counts import Counts, count
from ..kg.graph import Graph
from ..kg.history import latest_change
from ..kg.review import ReviewQuery, queue
from ..kg.sweep import catch_up
from ..models.runs import Runs


class Status(Counts):
    active_runs: dict[str, str]
    edits_behind: dict[str, int] = Field(description="The changes in the history since each was trained.")
    to_review: int
    checking: bool = Field(description="Edits made elsewhere are still being looked for; more may follow.")
    problem_count: int
    problems: list[Finding] = Field(
        description="Facts that break the schema or have no source; the first 1,000."
    )


def read_status(graph: Graph, settings: Settings) -> Status:
    is_checked = catch_up(graph)
    (findings, problem_count), active, latest = audit(graph), Runs(settings).active(), latest_change(graph)
    return Status(
        **count(graph).model_dump(),
        active_runs={run.serves: run.id for run in active},
        edits_behind={run.serves: max(0, latest - run.change) for run in active if run.change is not None},
        to_review=queue(graph, ReviewQuery(limit=1)).total,
        checking=not is_checked,
        problem_count=problem_count,
        problems=findings,
    )
