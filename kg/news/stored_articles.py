"""Finding, reading and deleting stored articles."""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice
from typing import Any

import numpy as np
from pydantic import Field

from ...core.cursors import cursor_at, read_cursor
from ...core.errors import InvalidInputError, NotFoundError
from ...core.names import strip_accents
from ...core.records import Name, Record
from ..articles import DEFAULT_TASK, Mention
from ..entities import reference, resolve
from ..graph import Graph, Runner
from .catalogue import catalogue
from .predictions import Verdict
from .selection import Paging, Selection

SNIPPET = 200
MAX_TERMS = 30
ROWS_PER_QUERY = 500
# Lucene's English stop words. Requiring one would find nothing.
_UNINDEXED = re.compile(
    "a|an|and|are|as|at|be|but|by|for|if|in|into|is|it|no|not|of|on|or|such|that|the|their|then|there|these"
    "|they|this|to|was|will|with",
    re.I,
)


class ArticleFilter(Selection):
    q: Name | None = Field(
        default=None, description='Words that must all occur; "a phrase" in quotes; a last word* begun.'
    )
    entity: Name | None = Field(default=None, description="Only those that mention it.")


class ArticleQuery(ArticleFilter, Paging):
    pass


class ArticleRef(Record):
    id: str
    title: str | None
    url: str | None
    date: str | None
    outlet: str | None
    side: str | None
    sample: bool = Field(description="It came with Politigraph, and its events are invented.")


class ArticleHit(ArticleRef):
    snippet: str
    label: str | None = Field(description="Its perspective, if it is labelled.")
    prediction: Verdict | None = Field(description="Its perspective, as last judged.")


class ArticleList(Record):
    total: int
    articles: list[ArticleHit]
    next: str | None


class StoredMention(Mention):
    corrected: bool


class StoredArticle(ArticleRef):
    text: str
    authors: list[str]
    topic: str | None
    predicted_topic: str | None
    labels: dict[str, str] = Field(description="By task. An analyst's label comes before a data set's.")
    predictions: dict[str, Verdict] = Field(description="By task. A label overrides a prediction.")
    story: str | None = Field(description="The id of the first stored copy of this text.")
    corpora: list[str]
    excerpt: bool = Field(description="It is a feed's summary, not the whole text.")
    mentions: list[StoredMention]


def list_articles(graph: Graph, query: ArticleQuery) -> ArticleList:
    after = read_cursor(query.cursor, tuple[float, str, str])
    total, positions = _matching(graph, query)
    page = list(islice(dropwhile(lambda position: after and position >= after, positions), query.limit + 1))
    hits = [
        ArticleHit(
            **summary,
            snippet=_snippet(details["text"], query.q),
            label=details["labels"].get(DEFAULT_TASK),
            prediction=details["predictions"].get(DEFAULT_TASK),
        )
        for summary, details in _details(graph, [id for *_, id in page[: query.limit]])
    ]
    return ArticleList(
        total=total, articles=hits, next=cursor_at(page[-2]) if len(page) > query.limit else None
    )


def article_rows(graph: Graph, query: ArticleFilter) -> Iterator[dict[str, Any]]:
    """As `ingest` reads them."""
    for summary, details in _details(graph, [id for *_, id in _matching(graph, query)[1]]):
        labels = details["labels"]
        yield summary | details | {"label": labels.get(DEFAULT_TASK) or next(iter(labels.values()), None)}


def get_article(graph: Graph, id: str) -> StoredArticle:
    for summary, details in _details(graph, [id]):
        mentions = [
            StoredMention(
                text=paragraph["text"][row["start"] : row["end"]],
                paragraph=paragraph["index"],
                start=row["start"],
                end=row["end"],
                entity=reference(graph, row),
                corrected=bool(row["corrected"]),
            )
            for paragraph in graph.run("articles/paragraphs", ids=[id], index=None)
            for row in sorted(paragraph["mentions"], key=lambda row: row["start"])
        ]
        tidied = {"excerpt": bool(details["excerpt"]), "authors": details["authors"] or []}
        return StoredArticle(**summary, **details | tidied, mentions=mentions)
    raise no_such_article(id)


def delete_article(graph: Graph, id: str) -> None:
    if not graph.write("articles/delete", id=id):
        raise no_such_article(id)


def no_such_article(id: str) -> NotFoundError:
    return NotFoundError(f"There is no article {id[:80]!r}. The list of articles gives their ids.")


def _matching(graph: Graph, query: ArticleFilter) -> tuple[int, Iterator[tuple[float, str, str]]]:
    """How many match, and each one's score, date and id: the best matches first, then the newest."""
    articles = catalogue(graph)
    selected = articles.selected(query, [resolve(graph, query.entity).id] if query.entity else [])
    scores = np.full(len(articles), np.nan if query.q else 0)
    if query.q:
        nodes, found = graph.run("catalogue/words", lucene=_lucene(query.q))
        rows = articles.rows_of(nodes)
        scores[rows[rows >= 0]] = np.array(found)[rows >= 0]
    rows = np.flatnonzero(selected & ~np.isnan(scores))
    rows = rows[(-scores[rows]).argsort(kind="stable")]
    return len(rows), ((scores.item(row), *articles.place(row)) for row in rows.tolist())


def _details(graph: Runner, ids: list[str]) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    for start in range(0, len(ids), ROWS_PER_QUERY):
        for summary, details in graph.rows(
            graph.cypher("articles/details"), ids=ids[start : start + ROWS_PER_QUERY]
        ):
            predictions = {made["task"]: Verdict.from_stored(made) for made in details["predictions"]}
            yield summary, details | {"labels": dict(details["labels"]), "predictions": predictions}


def _terms(text: str) -> list[str]:
    parts = (phrase or word for phrase, word in re.findall(r'["“]([^"“”]+)["”]|(\S+)', text))
    terms = (re.findall(r"\w+(?:['’.]\w+)*", part) for part in parts)
    return [" ".join(words) for words in terms if not all(map(_UNINDEXED.fullmatch, words))][:MAX_TERMS]


def _lucene(text: str) -> str:
    """Lucene parses even a parameter, so it gets only quoted words. It keeps a possessive as one word."""
    if not (terms := _terms(text)):
        raise InvalidInputError.from_fields({"q": "give a word that is less common than `the` or `and`"})
    required = [f'+("{term}" "{term}\'s")' for term in terms]
    if text.endswith("*") and re.fullmatch(r"\w{3,}", start := strip_accents(terms[-1]).lower()):
        required[-1] = f"+{start}*"
    return " ".join(required)


def _snippet(text: str | None, words: str | None) -> str:
    text = text or ""
    folded = (
        "".join(strip_accents(letter)[:1] or letter for letter in text)
        if words and not text.isascii()
        else text
    )
    pattern = "|".join(re.escape(strip_accents(term)) for term in _terms(words or ""))
    found = pattern and re.search(pattern, folded, re.I)
    start = text.rfind(" ", 0, max(found.start() - SNIPPET // 3, 0)) + 1 if found else 0
    return " ".join(text[start : start + SNIPPET].split())
