"""What there is to train on. Checked before any job starts, so that a hopeless one is refused at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..core.errors import InvalidInputError
from ..core.progress import Progress
from ..ingest.other_graphs import read_other_graph
from ..kg.graph import Graph, Runner
from ..kg.history import latest_change
from ..kg.news.creators import Profile, read_profiles
from ..kg.news.labels import Labelled, read_labels
from ..kg.schema import Schema
from ..kg.standings import Surroundings, read_surroundings
from ..kg.subgraphs import Subgraph, Triple, read_subgraphs, read_triples
from ..kg.sweep import sweep
from .options import CategoryOptions, CreatorOptions, PerspectiveOptions, ReaderOptions, TrainingOptions

MAX_LABELS = 100


@dataclass(frozen=True)
class Examples:
    """All that a training reads from Neo4j."""

    # The last change that it has.
    change: int | None
    schema: Schema
    triples: list[Triple]
    # Each entity's kind.
    kinds: dict[str, str]
    articles: list[Labelled] = field(default_factory=list)
    # Those of `articles`, in order, and then any without a label.
    subgraphs: list[Subgraph] = field(default_factory=list)
    around: dict[str, Surroundings] = field(default_factory=dict)
    profiles: dict[str, Profile] = field(default_factory=dict)


def read_examples(graph: Graph, options: TrainingOptions, progress: Progress) -> Examples:
    """The facts and labels are read at one moment.

    Texts never change, so nobody waits while they are read.
    """

    def snapshot(transaction: Runner) -> Examples:
        triples, schema = read_triples(transaction), transaction.schema
        kinds = {id: schema.kind_of(labels) for id, labels in transaction.run("entities/kinds")}
        found = Examples(latest_change(transaction), schema, triples, kinds)
        if not isinstance(options, ReaderOptions):
            return found
        around = read_surroundings(transaction, kinds)
        return replace(found, articles=labelled_articles(transaction, options), around=around)

    sweep(graph, progress)
    progress("Reading the graph", 0, 1)
    found = graph.exclusively(snapshot)
    if not isinstance(options, ReaderOptions):
        return found
    if isinstance(options, PerspectiveOptions) and options.graph:
        found = replace(found, triples=read_other_graph(graph, Path(options.graph)))
    ids = [article.id for article in found.articles]
    if isinstance(options, CreatorOptions) and options.transductive:
        ids = list(dict.fromkeys([*ids, *graph.run("articles/members", corpus=options.corpus)]))
    subgraphs = read_subgraphs(graph, ids, progress, with_tuples=isinstance(options, CategoryOptions))
    return replace(
        found,
        articles=[article for article in found.articles if article.id in subgraphs],
        subgraphs=list(subgraphs.values()),
        profiles=read_profiles(graph, subgraphs.values()),
    )


def check_trainable(graph: Graph, options: TrainingOptions) -> None:
    if isinstance(options, ReaderOptions):
        labelled_articles(graph, options)
    if isinstance(options, PerspectiveOptions) and options.graph:
        read_other_graph(graph, Path(options.graph))
    elif not isinstance(options, ReaderOptions):
        check_facts(graph.run("facts/any"))


def labelled_articles(graph: Runner, options: ReaderOptions) -> list[Labelled]:
    articles = read_labels(
        graph, options.corpus, options.task, or_topics=isinstance(options, CategoryOptions)
    )
    is_for_creators = isinstance(options, CreatorOptions)
    return usable(articles, set(graph.run("creators/signed")) if is_for_creators else None)


def usable(articles: Sequence[Labelled], signed: set[str] | None) -> list[Labelled]:
    """With `signed`, only the articles that have a byline."""
    if not (articles := [article for article in articles if signed is None or article.id in signed]):
        raise InvalidInputError(
            "No labelled article has an author. Give them `authors` when you ingest them."
        )
    labels = sorted({article.label for article in articles if article.split != "test"})
    if not 2 <= len(labels) <= MAX_LABELS:
        raise InvalidInputError(
            f"Training needs between 2 and {MAX_LABELS} different labels, and these articles have "
            f"{len(labels)} ({', '.join(labels[:5])}). Add or relabel articles with `politigraph ingest`."
        )
    return articles


def check_facts(triples: Sequence[Triple]) -> None:
    if all(head == tail for head, _, tail in triples):
        raise InvalidInputError("The graph has no facts to train on. Add some, or load the starter graph.")
