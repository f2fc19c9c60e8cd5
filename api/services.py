"""What the routes work with."""

from dataclasses import dataclass

from flask import current_app

from ..core.settings import Settings
from ..kg.graph import Graph
from ..kg.server.lease import Lease
from ..models.analysis import Analyzer
from ..models.runs import Runs
from .jobs import Jobs
from .tokens import Tokens


@dataclass(frozen=True)
class Services:
    graph: Graph
    settings: Settings
    analyzer: Analyzer
    runs: Runs
    jobs: Jobs
    tokens: Tokens
    # None on a server of the user's own.
    lease: Lease | None

    @classmethod
    def of(cls, graph: Graph, settings: Settings, lease: Lease | None = None) -> Services:
        return cls(
            graph,
            settings,
            Analyzer(graph, settings),
            Runs(settings),
            Jobs(settings),
            Tokens(settings),
            lease,
        )


def services() -> Services:
    return current_app.extensions["politigraph"]
