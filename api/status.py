"""What a home holds, and what in it needs attention."""

from pydantic import Field

from ..core.settings import Settings
from ..kg.audit import Finding, audit
from ..kg.counts import Counts, count
from ..kg.graph import Graph
from ..kg.review import ReviewQuery, queue
from ..models.runs import Runs

MOST_LISTED = 1000


class Status(Counts):
    active_runs: dict[str, str]
    to_review: int
    problem_count: int
    problems: list[Finding] = Field(
        description="Facts that break the schema or have no source; the first 1,000."
    )


def read_status(graph: Graph, settings: Settings) -> Status:
    findings = audit(graph)
    return Status(
        **count(graph).model_dump(),
        active_runs={run.task: run.id for run in Runs(settings).all() if run.active},
        to_review=queue(graph, ReviewQuery(limit=1)).total,
        problem_count=len(findings),
        problems=findings[:MOST_LISTED],
    )
