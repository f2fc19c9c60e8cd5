"""A few articles about invented events, so that a new store's pages have something to show."""

from pathlib import Path

from ..core.settings import Settings
from ..kg.articles import Article, Entry
from ..kg.counts import count
from ..kg.graph import Graph
from ..kg.importing.starter import DECLINED
from ..kg.news.storing import store_samples
from .pipeline import annotator_for


def add_samples(graph: Graph, settings: Settings) -> list[str]:
    """Once, and only to the starter graph without articles. Gives their ids."""
    store = graph.run("store/state")
    if store.get("had_samples") or store.get("starter") == DECLINED or count(graph).articles:
        return []
    lines = Path(__file__).with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    articles = [Article.model_validate_json(line) for line in lines]
    entries = [Entry(article, article.key, is_sample=True) for article in articles]
    return store_samples(
        graph, list(zip(entries, annotator_for(graph, settings).annotate(articles), strict=True))
    )
