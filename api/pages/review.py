"""The review queue."""

from typing import get_args

from ...kg.entities import candidates
from ...kg.review import Kind, ReviewQuery, queue
from ..services import services
from .common import asked, blueprint, page

routes = blueprint("review")
PAGE = 25


@routes.get("/review")
def proposals() -> str:
    graph, query = services().graph, asked(ReviewQuery, limit=PAGE)
    found = queue(graph, query)
    ids = list({id for proposal in found.proposals for id in proposal.entities})
    return page(
        "review",
        query=query,
        found=found,
        entities={entity.id: entity for entity in candidates(graph, ids)},
        counts={
            kind: queue(graph, ReviewQuery(status=query.status, kind=kind, limit=1)).total
            for kind in get_args(Kind)
        },
    )
