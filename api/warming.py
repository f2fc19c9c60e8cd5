"""Asking the usual questions once at the start, since Neo4j takes seconds to plan its first statements."""

from contextlib import suppress

from ..core.errors import PolitigraphError
from ..kg.entities import ProfileQuery, get_profile, search
from ..kg.graph import Graph
from ..kg.history import HistoryQuery, history
from ..kg.neighbors import NeighborQuery, neighbors
from ..kg.news.coverage import CoverageQuery, coverage
from ..kg.news.stored_articles import ArticleQuery, list_articles
from ..kg.news.stored_tuples import TupleQuery, list_tuples
from ..kg.paths import PathQuery, shortest_paths


def warm_up(graph: Graph) -> None:
    with suppress(PolitigraphError):
        if isinstance(id := graph.run("entities/any_in_the_news"), str):
            search(graph, get_profile(graph, id, ProfileQuery()).name, 1)
            for fact in neighbors(graph, id, NeighborQuery(limit=1)).neighbors:
                shortest_paths(graph, id, PathQuery(to=fact.entity.id))
            list_articles(graph, ArticleQuery(entity=id))
            list_tuples(graph, TupleQuery(actor=id))
            list_tuples(graph, TupleQuery(entity=id))
            coverage(graph, CoverageQuery(entity=id))
            history(graph, HistoryQuery(entity=id), as_recorded=True)
