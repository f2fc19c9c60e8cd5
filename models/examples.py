"""What there is to train on. Checked before any job starts, so that a hopeless one is refused at once."""

from ..core.errors import InvalidInputError
from ..kg.graph import Graph
from ..kg.subgraphs import Labelled, Triple, read_labels, read_triples
from .options import PerspectiveOptions

MAX_LABELS = 100


def labelled_articles(graph: Graph, options: PerspectiveOptions) -> list[Labelled]:
    """Never those in a corpus's test split."""
    articles = [row for row in read_labels(graph, options.corpus, options.task) if row.split != "test"]
    labels = sorted({article.label for article in articles})
    if not 2 <= len(labels) <= MAX_LABELS:
        raise InvalidInputError(
            f"Training needs between 2 and {MAX_LABELS} different labels, and these articles have "
            f"{len(labels)} ({', '.join(labels[:5])}). Add or relabel articles with `politigraph ingest`."
        )
    return articles


def facts(graph: Graph) -> list[Triple]:
    triples = read_triples(graph)
    if len({entity for head, _, tail in triples for entity in (head, tail)}) < 2:
        raise InvalidInputError("The graph has no facts to train on. Add some, or load the starter graph.")
    return triples
