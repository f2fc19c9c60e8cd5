"""Finding, reading and deleting stored articles."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ...core.cursors import cursor_at, read_cursor
from ...core.dates import Day
from ...core.errors import InvalidInputError, NotFoundError
from ...core.names import strip_accents
from ...core.records import Name, Record
from ..articles import DEFAULT_TASK, Mention
from ..entities import called, reference, resolve
from ..graph import Graph, Runner
from .outlets import usual_spelling
from .predictions import Verdict

Lower = Annotated[Name, BeforeValidator(lambda text: str(text).lower())]
SNIPPET = 200
MAX_TERMS = 30
ALL = 2**62
# Lucene's English stop words. Requiring one would find nothing.
_UNINDEXED = re.compile(
    "a|an|and|are|as|at|be|but|by|for|if|in|into|is|it|no|not|of|on|or|such|that|the|their|then|there|these"
    "|they|this|to|was|will|with",
    re.I,
)


class Selection(Record):
    outlet: Lower | None = Field(default=None, description="Its name, or its domain's, such as cnn.")
    side: Lower | None = Field(default=None, description="The outlet's rating, or `unrated`.")
    since: Day | None = Field(default=None, description="The first day.")
    until: Day | None = Field(default=None, description="The last day.")
    corpus: Name | None = None
    topic: Lower | None = Field(default=None, description="An article's own, or else the predicted one.")

    @property
    def selection(self) -> dict[str, Any]:
        outlets = self.outlet and [self.outlet, usual_spelling(self.outlet).lower()]
        return self.model_dump(include={*Selection.model_fields}) | {"outlet": outlets}


class Paging(Record):
    limit: int = Field(default=50, ge=1, le=1000)
    cursor: str | None = Field(default=None, description="The `next` of the previous page.")


class ArticleFilter(Selection):
    q: Name | None = Field(default=None, description='Words that must all occur; "a phrase" in quotes.')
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


class ArticleHit(ArticleRef):
    snippet: str


class ArticleList(Record):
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


class Stranger(Record):
    name: str
    articles: int
    example: str = Field(description="The id of one of them.")


class Strangers(Record):
    people: list[Stranger]


def list_articles(graph: Graph, query: ArticleQuery) -> ArticleList:
    after = read_cursor(query.cursor, tuple[float, str, str])
    rows = list(_rows(graph, query, after=after and list(after), limit=query.limit + 1))
    hits = [
        ArticleHit(**summary, snippet=_snippet(details["text"], query.q))
        for _, summary, details in rows[: query.limit]
    ]
    return ArticleList(articles=hits, next=cursor_at(rows[-2][0]) if len(rows) > query.limit else None)


def article_rows(graph: Graph, query: ArticleFilter) -> Iterator[dict[str, Any]]:
    """As `ingest` reads them."""
    for _, summary, details in _rows(graph, query):
        labels = dict(details["labels"])
        yield summary | details | {"label": labels.get(DEFAULT_TASK) or next(iter(labels.values()), None)}


def get_article(graph: Graph, id: str) -> StoredArticle:
    for _, summary, details in _rows(graph, ArticleFilter(), id=id):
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
        tidied = {
            "labels": dict(details["labels"]),
            "predictions": {made["task"]: Verdict.from_stored(made) for made in details["predictions"]},
            "excerpt": bool(details["excerpt"]),
            "authors": details["authors"] or [],
        }
        return StoredArticle(**summary, **details | tidied, mentions=mentions)
    raise no_such_article(id)


def delete_article(graph: Graph, id: str) -> None:
    if not graph.exclusively(lambda transaction: transaction.run("articles/delete", id=id)):
        raise no_such_article(id)


def no_such_article(id: str) -> NotFoundError:
    return NotFoundError(f"There is no article {id[:80]!r}. The list of articles gives their ids.")


def strangers(graph: Runner, limit: int) -> Strangers:
    """The people whom the most articles name, leaving out any who have been added since."""
    rows = graph.run("articles/strangers", limit=3 * limit)
    unknown = (Stranger(**row) for row in rows if not called(graph, row["name"], "person"))
    return Strangers(people=[person for person, _ in zip(unknown, range(limit), strict=False)])


def _rows(graph: Graph, query: ArticleFilter, **others: Any) -> Iterator[Any]:
    entity = query.entity and resolve(graph, query.entity).id
    parameters = {
        "id": None,
        "after": None,
        "limit": ALL,
        "entity": entity,
        "lucene": query.q and _lucene(query.q),
    }
    return graph.stream(graph.cypher("articles/list"), **query.selection, **parameters | others)


def _terms(text: str) -> list[str]:
    parts = (phrase or word for phrase, word in re.findall(r'["“]([^"“”]+)["”]|(\S+)', text))
    terms = (re.findall(r"\w+(?:['’.]\w+)*", part) for part in parts)
    return [" ".join(words) for words in terms if not all(map(_UNINDEXED.fullmatch, words))][:MAX_TERMS]


def _lucene(text: str) -> str:
    """Lucene parses even a parameter, so it gets only quoted words. It keeps a possessive as one word."""
    if not (terms := _terms(text)):
        raise InvalidInputError.from_fields({"q": "give a word that is less common than `the` or `and`"})
    return " ".join(f'+("{term}" "{term}\'s")' for term in terms)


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
