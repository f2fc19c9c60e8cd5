"""What the models read from Neo4j: the triples, and each article's subgraph."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic_core import from_json

from ..core.memory import without_collection
from ..core.progress import Progress, silent
from .articles import Article
from .graph import Graph, Runner
from .news.claims import Skeleton
from .news.links import links_of
from .news.outlets import outlet_of
from .news.storing import Findings

ARTICLES_PER_QUERY = 500

Triple = tuple[str, str, str]


class Deed(NamedTuple):
    """An entity's part in a tuple that is not negated."""

    entity: str
    lemma: str
    acts: bool


class Paragraph(NamedTuple):
    number: int
    text: str
    entities: Sequence[str] = ()
    deeds: Sequence[Deed] = ()


@dataclass(frozen=True)
class Subgraph:
    """An article with its paragraphs, creators and topic."""

    id: str
    title: str | None
    paragraphs: list[Paragraph]
    date: str | None = None
    creators: Sequence[str] = ()
    topic: str | None = None
    outlet: str | None = None
    publisher: str | None = None
    # Only where they were asked for.
    skeletons: Sequence[Skeleton] = ()

    @classmethod
    def of(cls, article: Article, found: Findings, publisher: str | None) -> Subgraph:
        """What `read_subgraphs` would give for this article, without storing it."""
        mentions = found.mention_rows({})
        deeds: list[list[Deed]] = [[] for _ in article.paragraphs]
        for claim in (claim for claim in found.claims if not claim.negated):
            links = links_of(claim.participants, mentions[claim.paragraph])
            deeds[claim.paragraph] += [Deed(entity, claim.lemma, acts) for _, entity, acts in links]
        paragraphs = [
            _paragraph(number, text, [row[0] for row in mentions[number]], deeds[number])
            for number, text in enumerate(article.paragraphs)
        ]
        outlet = outlet_of(article.outlet, article.url)
        return cls(
            article.key,
            article.title,
            paragraphs,
            article.date.isoformat() if article.date else None,
            sorted(set(article.authors)),
            article.topic,
            outlet["name"] if outlet else None,
            publisher,
            [claim.skeleton for claim in found.claims],
        )

    @property
    def entities(self) -> set[str]:
        return {entity for paragraph in self.paragraphs for entity in paragraph.entities}


def read_triples(graph: Runner) -> list[Triple]:
    """One consistent, sorted reading of the facts. Dated repeats of a triple count once."""

    def read(transaction: Runner) -> list[Triple]:
        transaction.run("entities/identify")
        rows = transaction.rows(transaction.cypher("facts/triples"))
        return sorted((head, relation, tail) for head, facts in rows for relation, tail in facts)

    return graph.exclusively(read) if isinstance(graph, Graph) else read(graph)


def read_subgraphs(
    graph: Runner, ids: Sequence[str], progress: Progress = silent, *, with_tuples: bool = False
) -> dict[str, Subgraph]:
    """Browser can delete an article, or its paragraphs, at any time; such a one is left out."""
    subgraphs = {}
    for start in range(0, len(ids), ARTICLES_PER_QUERY):
        chunk = ids[start : start + ARTICLES_PER_QUERY]
        with without_collection():
            tuples = dict(graph.rows(graph.cypher("articles/skeletons"), ids=chunk)) if with_tuples else {}  # pyright: ignore
            for id, title, date, creators, *rest, rows in graph.rows(
                graph.cypher("articles/subgraphs"), ids=chunk
            ):
                if paragraphs := [_paragraph(*row) for row in sorted(rows, key=lambda row: row[0])]:
                    skeletons = [_skeleton(*row) for row in tuples.get(id, ())]
                    subgraphs[id] = Subgraph(id, title, paragraphs, date, sorted(creators), *rest, skeletons)  # pyright: ignore
        progress("Reading subgraphs", start + len(chunk), len(ids))
    return subgraphs


def _skeleton(paragraph: int, clause_type: str, predicate: str, parse: str) -> Skeleton:
    heads = [(role, [(start, end) for start, end in head]) for role, head, _ in from_json(parse)[1]]
    return Skeleton(paragraph, clause_type, predicate, heads)


def _paragraph(number: int, text: str, entities: Sequence[str], deeds: Sequence[Sequence]) -> Paragraph:
    if not entities:
        return Paragraph(number, text)
    found = (Deed(entity, lemma or "", bool(acts)) for entity, lemma, acts in deeds)
    return Paragraph(number, text, sorted(set(entities)), sorted(found))
