"""What the models read from Neo4j: the triples, the labels, and each article's subgraph."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.errors import InvalidInputError
from ..core.progress import Progress, silent
from .articles import DEFAULT_TASK, Article, Mention
from .counts import count
from .graph import Graph, Transaction

ARTICLES_PER_QUERY = 500
ADVICE = "Give each article a `label` and add them with `politigraph ingest PATH --corpus NAME`."

Triple = tuple[str, str, str]


@dataclass(frozen=True)
class Subgraph:
    """An article, its paragraphs in order, and the ids of the entities that each one mentions."""

    title: str | None
    paragraphs: list[str]
    entities: list[list[str]]

    @classmethod
    def of(cls, article: Article, mentions: Sequence[Mention]) -> "Subgraph":
        """What `read_subgraphs` would give for this article, without storing it."""
        entities: list[set[str]] = [set() for _ in article.paragraphs]
        for mention in mentions:
            entities[mention.paragraph].add(mention.entity.id)
        return cls(article.title, article.paragraphs, [sorted(ids) for ids in entities])


@dataclass(frozen=True)
class Labelled:
    id: str
    task: str
    label: str
    publisher: str | None = None
    split: str | None = None
    fold: int | None = None

    @property
    def source(self) -> str:
        """An article with no known publisher is its own."""
        return self.publisher or self.id


def read_triples(graph: Graph) -> list[Triple]:
    """One consistent, sorted reading of the facts. Dated repeats of a triple count once."""

    def read(transaction: Transaction) -> list[Triple]:
        transaction.run("entities/identify")
        rows = transaction.rows(graph.cypher("facts/triples"))
        return sorted((head, relation, tail) for head, facts in rows for relation, tail in facts)

    return graph.exclusively(read)


def read_labels(graph: Graph, corpus: str | None, task: str | None) -> list[Labelled]:
    """The labelled articles of one task, which need not be named where there is no doubt."""
    rows = [Labelled(**row) for row in graph.run("articles/labelled", corpus=corpus)]
    if not rows and corpus and corpus not in (corpora := count(graph).corpora):
        known = f"The corpora are: {', '.join(corpora)}." if corpora else "There are none yet."
        raise InvalidInputError.from_fields({"corpus": f"there is no corpus {corpus!r}. {known} {ADVICE}"})
    if not rows:
        raise InvalidInputError(
            f"There are no labelled articles{f' in the corpus {corpus!r}' if corpus else ''}. {ADVICE}"
        )
    tasks = sorted({row.task for row in rows})
    task = task or (tasks[0] if len(tasks) == 1 else DEFAULT_TASK)
    if task not in tasks:
        raise InvalidInputError.from_fields(
            {"task": f"no labels are for {task!r}; name one of {', '.join(tasks)}"}
        )
    return [row for row in rows if row.task == task]


def read_subgraphs(graph: Graph, ids: Sequence[str], progress: Progress = silent) -> dict[str, Subgraph]:
    subgraphs = {}
    for start in range(0, len(ids), ARTICLES_PER_QUERY):
        chunk = ids[start : start + ARTICLES_PER_QUERY]
        for article_id, title, paragraphs in graph.rows(graph.cypher("articles/subgraphs"), ids=chunk):
            paragraphs.sort()
            subgraphs[article_id] = Subgraph(
                title, [text for _, text, _ in paragraphs], [sorted(set(found)) for _, _, found in paragraphs]
            )
        progress("Reading subgraphs", start + len(chunk), len(ids))
    return subgraphs
