"""Politigraph from Python. It works on the same home as the command line, with or without `serve`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..core.settings import Settings, load_settings
from ..kg.articles import Article
from ..kg.graph import Graph
from ..kg.queries import read_network
from ..kg.store import open_store
from ..models.analysis import Analyzer
from ..models.embeddings.served import read_vectors, run_in_use
from ..models.hetero import HeteroData, add_vectors, hetero_data, hetero_examples
from ..models.runs import Runs
from ..models.training_sets import read_training_set
from ..models.verdicts import Analysis


class Politigraph:
    def __init__(self, graph: Graph, settings: Settings) -> None:
        self._graph, self._runs, self._analyzer = graph, Runs(settings), Analyzer(graph, settings)

    def analyze(self, text: str, **fields: Any) -> Analysis:
        """`fields` are an article's, such as `title`, `date` and `authors`. Nothing is stored."""
        return next(self._analyzer.analyze([Article.parse({"text": text, **fields})]))

    def to_pyg(self, cypher: str, /, **parameters: Any) -> HeteroData:
        """What a read-only query returns. Entities have the active embeddings as `x`."""
        data = hetero_data(*read_network(self._graph, cypher, parameters))
        add_vectors(data, self._graph.schema.kinds, *read_vectors(self._runs, run_in_use(self._runs)))
        return data


@contextmanager
def connect(settings: Settings | None = None) -> Iterator[Politigraph]:
    """Without `settings`, the `POLITIGRAPH_*` variables count."""
    settings = settings or load_settings()
    with open_store(settings) as store:
        yield Politigraph(store.graph, settings)


def load_pyg(path: str | Path) -> HeteroData:
    """A file from `politigraph export pyg`. It needs no database."""
    return hetero_examples(read_training_set(Path(path))[1])
