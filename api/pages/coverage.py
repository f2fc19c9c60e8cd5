"""Comparing how outlets and sides cover something, and where the articles come from."""

import io

from flask import Response, send_file

from ...kg.entities import resolve
from ...kg.exporting.tables import TABLE_WRITERS
from ...kg.news.coverage import CoverageQuery, coverage
from ...kg.news.feeds import list_feeds
from ...kg.news.outlets import find_outlet, outlets
from ..services import services
from ..sessions import visitor
from .charts import by_group, over_time, table_of
from .common import asked, blueprint, page

routes = blueprint("coverage")
BARS, MOST_ROWS, OUTLETS_LISTED = 15, 1000, 100


@routes.get("/coverage")
def compare() -> str:
    graph, query = services().graph, asked(CoverageQuery, limit=BARS)

    def by(name: str) -> CoverageQuery:
        return query.model_copy(update={"by": name})

    return page(
        "coverage",
        query=query,
        entity=query.entity and resolve(graph, query.entity),
        total=coverage(graph, by("side")).total,
        topics=coverage(graph, CoverageQuery(by="topic", limit=200)).groups,
        volume=over_time(graph, query, "sides"),
        leaning=over_time(graph, query, "readings"),
        sides=by_group(graph, by("side")),
        outlets=by_group(graph, by("outlet")),
        subjects=by_group(graph, by("topic" if query.entity else "entity"), "sides"),
    )


@routes.get("/coverage.csv")
def download() -> Response:
    found, file = coverage(services().graph, asked(CoverageQuery, limit=MOST_ROWS)), io.BytesIO()
    TABLE_WRITERS["csv"](*table_of(found), file)
    file.seek(0)
    return send_file(file, "text/csv", as_attachment=True, download_name=f"coverage-by-{found.by}.csv")


@routes.get("/feeds")
def sources() -> str:
    graph = services().graph
    return page(
        "feeds",
        # A feed's address may hold a key.
        feeds=list_feeds(graph).feeds if visitor() else None,
        outlets=[outlet for outlet in outlets(graph).outlets if outlet.articles][:OUTLETS_LISTED],
    )


@routes.get("/outlets/<path:name>")
def rating(name: str) -> str:
    return page("forms/outlet", outlet=find_outlet(services().graph, name))
