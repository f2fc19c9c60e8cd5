"""An entity: its facts, its picture, its news and its history; and the paths between two."""

from datetime import date
from typing import Any
from urllib.parse import unquote

from flask import request

from ...core.dates import Day
from ...core.records import Record
from ...kg.browser import link, neighbourhood_query
from ...kg.entities import ProfileQuery, get_profile, resolve
from ...kg.history import HistoryQuery, history
from ...kg.neighbors import MAX_LIMIT, Neighbor, NeighborQuery, neighbors
from ...kg.news.coverage import CoverageQuery
from ...kg.news.stored_articles import ArticleQuery, list_articles
from ...kg.news.stored_tuples import TupleQuery, list_tuples
from ...kg.paths import USUAL_HUB, PathQuery, shortest_paths
from ...kg.vectors import Top
from ...models.embeddings.served import similar, suggestions
from ..services import services
from .charts import over_time
from .common import asked, blueprint, page
from .picture import draw
from .timeline import lay_out

routes = blueprint("entities")
MOST_OPENED = 8


class View(Record):
    at: Day | None = None
    open: str = ""


@routes.get("/entities/<path:name>")
def overview(name: str) -> str:
    graph, lease = services().graph, services().lease
    entity = get_profile(graph, name, ProfileQuery())
    around, query = _around(entity.id, None), neighbourhood_query(entity.id)
    return page(
        "entity/overview",
        entity=entity,
        found=neighbors(graph, entity.id, asked(NeighborQuery, depth=1)),
        relations=graph.schema.relations,
        timeline=lay_out(around, date.today()),
        picture=draw(entity.ref, around, {}),
        first_day=min((fact.start[:10] for fact in around if fact.start), default=None),
        cypher=query,
        browser=lease and link(lease.browser_url, query),
    )


@routes.get("/picture/<path:name>")
def picture(name: str) -> str:
    view, entity = asked(View), resolve(services().graph, name)
    around = _around(entity.id, view.at)
    wanted = [id for id in map(unquote, view.open.split(",")) if id in {fact.entity.id for fact in around}]
    opened = {id: _around(id, view.at) for id in wanted[-MOST_OPENED:]}
    return page("entity/picture", picture=draw(entity, around, opened), at=view.at)


@routes.get("/hunches/<path:name>")
def hunches(name: str) -> str:
    graph, runs = services().graph, services().runs
    return page(
        "entity/hunches",
        similar=similar(graph, runs, name, Top(limit=8)),
        missing=suggestions(graph, runs, name, Top(limit=3)),
    )


@routes.get("/news/<path:name>")
def news(name: str) -> str:
    graph = services().graph
    entity = get_profile(graph, name, ProfileQuery())
    return page(
        "entity/news",
        entity=entity,
        chart=over_time(graph, CoverageQuery(entity=entity.id), "sides"),
        deeds=list_tuples(graph, TupleQuery(actor=entity.id, limit=12)),
        found=list_articles(graph, ArticleQuery(entity=entity.id, limit=8)),
    )


@routes.get("/changes/<path:name>")
def changes(name: str) -> str:
    graph = services().graph
    entity = get_profile(graph, name, ProfileQuery())
    return page("entity/history", entity=entity, found=history(graph, asked(HistoryQuery, entity=entity.id)))


@routes.get("/paths")
def paths() -> str:
    graph, start = services().graph, request.args.get("from", "").strip()
    values: dict[str, Any] = {"start": start and resolve(graph, start), "found": None}
    if start and request.args.get("to", "").strip():
        values["found"] = shortest_paths(graph, start, asked(PathQuery))
    return page("paths", usual_hub=USUAL_HUB, **values)


def _around(id: str, at: date | None) -> list[Neighbor]:
    return neighbors(services().graph, id, NeighborQuery(at=at, limit=MAX_LIMIT)).neighbors
