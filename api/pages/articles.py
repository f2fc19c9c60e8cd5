"""Articles: finding them, reading one beside what was made of it, and correcting that."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from flask import request

from ...core.errors import NotFoundError
from ...kg.articles import DEFAULT_TASK, Mention
from ...kg.entities import resolve
from ...kg.news.claims import Tuple
from ...kg.news.stored_articles import ArticleQuery, StoredArticle, get_article, list_articles
from ...kg.news.stored_tuples import TupleQuery, get_tuple, list_tuples
from ...models.verdicts import Evidence, Explanation
from ..model_routes import AnalyzeRequest, article_in
from ..services import services
from .common import asked, blueprint, page

routes = blueprint("articles")
PAGE, SHADES, MOST_TUPLES = 25, 3, 1000
# Less than the first shows as 0.0, and less than the second never gets the darkest shade.
LEAST_EFFECT, STRONG_EFFECT = 0.0005, 0.003


class Passage(NamedTuple):
    # Its text in runs, each with the mention that it is, if any.
    runs: list[tuple[str, Mention | None]]
    tuples: list[Tuple]
    effect: float
    # From 0 to SHADES, beside the article's weightiest paragraph.
    shade: int


@routes.get("/articles")
def listing() -> str:
    graph, query = services().graph, asked(ArticleQuery, limit=PAGE)
    entity = query.entity and resolve(graph, query.entity)
    return page("articles", query=query, entity=entity, found=list_articles(graph, query))


@routes.get("/articles/<path:id>")
def stored(id: str) -> str:
    """It shows at once, and asks for its evidence next."""
    article = get_article(services().graph, id)
    return page("article/stored", **_stored_view(article, None))


@routes.get("/evidence/<path:id>")
def evidence(id: str) -> str:
    article = get_article(services().graph, id)
    return page("article/reading", **_stored_view(article, services().analyzer.explain(id)))


@routes.get("/analyze")
def analysis_form() -> str:
    return page("article/analyze")


@routes.post("/analyze")
def analysis() -> str:
    article = article_in(
        AnalyzeRequest.parse({name: value for name, value in request.form.items() if value.strip()})
    )
    found = next(services().analyzer.analyze([article]))
    return page(
        "article/analysed",
        article=article,
        analysis=found,
        stored=None,
        verdict=found.perspective,
        evidence=found.evidence,
        passages=_passages(article.paragraphs, found.mentions, found.tuples, found.evidence),
    )


@routes.get("/mentions/<path:id>/<int:number>")
def mentions_form(id: str, number: int) -> str:
    article = get_article(services().graph, id)
    if not (texts := article.text.split("\n")[number : number + 1]):
        raise NotFoundError(f"The article has no paragraph {number}.")
    return page(
        "forms/mentions",
        article=article,
        number=number,
        mentions=[mention for mention in article.mentions if mention.paragraph == number],
        words=list(re.finditer(r"\w+", texts[0])),
    )


@routes.get("/tuples")
def tuples() -> str:
    graph, query = services().graph, asked(TupleQuery, limit=PAGE)
    actor, other = (name and resolve(graph, name) for name in (query.actor, query.entity))
    return page("tuples", query=query, actor=actor, other=other, found=list_tuples(graph, query))


@routes.get("/tuples/<path:id>")
def tuple_form(id: str) -> str:
    graph = services().graph
    return page("forms/tuple", claim=get_tuple(graph, id), schema=graph.schema)


def weightiest(evidence: Sequence[Any], most: int) -> list[Any]:
    telling = (one for one in evidence if abs(one.effect) >= LEAST_EFFECT)
    return sorted(telling, key=lambda one: -abs(one.effect))[:most]


def _stored_view(article: StoredArticle, explained: Explanation | None) -> dict[str, Any]:
    graph = services().graph
    claims = list_tuples(graph, TupleQuery(article=article.id, limit=MOST_TUPLES)).tuples
    weights = explained and explained.evidence
    return {
        "stored": article,
        "verdict": explained.perspective if explained else article.predictions.get(DEFAULT_TASK),
        "evidence": weights,
        "passages": _passages(article.text.split("\n"), article.mentions, claims, weights or Evidence()),
        "labels": sorted(graph.run("articles/labels_of_task", id=article.id, task=DEFAULT_TASK)),
    }


def _passages(
    paragraphs: Sequence[str], mentions: Sequence[Mention], claims: Sequence[Tuple], weights: Evidence
) -> list[Passage]:
    effects = {one.paragraph: one.effect for one in weights.paragraphs}
    strongest = max([STRONG_EFFECT, *map(abs, effects.values())])
    passages = [
        Passage([], [], effect := effects.get(number, 0), round(SHADES * abs(effect) / strongest))
        for number in range(len(paragraphs))
    ]
    for claim in claims:
        passages[claim.paragraph].tuples.append(claim)
    ends = [0] * len(paragraphs)
    for mention in sorted(mentions, key=lambda mention: mention.start):
        text, done = paragraphs[number := mention.paragraph], ends[mention.paragraph]
        if mention.start >= done:
            passages[number].runs.extend([(text[done : mention.start], None), (mention.text, mention)])
            ends[number] = mention.end
    for passage, text, done in zip(passages, paragraphs, ends, strict=True):
        passage.runs.append((text[done:], None))
    return passages
