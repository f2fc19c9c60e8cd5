"""The first page, search, and signing in and out."""

import re
from contextlib import suppress
from typing import Any

from flask import Response, jsonify, make_response, redirect, request
from pydantic import Field

from ...core.errors import InvalidInputError, UnauthorizedError
from ...core.records import Name, Record, Text
from ...kg.counts import count
from ...kg.entities import Candidate, search
from ...kg.history import HistoryQuery, history
from ...kg.news.coverage import CoverageQuery, coverage
from ...kg.news.stored_articles import ArticleList, ArticleQuery, list_articles
from ...kg.review import ReviewQuery, queue
from ..services import services
from ..sessions import sign_in, sign_out
from .common import address, asked, blueprint, page

routes = blueprint("start")
SPENT = "That link has been used, or is over an hour old."


class Typed(Record):
    q: Name | None = None
    kinds: str = Field(default="all", description="`all` takes in articles, `any` does not.")


class Pasted(Record):
    token: Text


@routes.get("")
def home() -> str:
    graph = services().graph
    return page(
        "home",
        counts=count(graph),
        articles=list_articles(graph, ArticleQuery(limit=6)).articles,
        named=coverage(graph, CoverageQuery(by="entity", limit=10)).groups,
        changes=history(graph, HistoryQuery(limit=5), as_recorded=True).changes,
        to_review=queue(graph, ReviewQuery(limit=1)).total,
    )


@routes.get("/search")
def results() -> str:
    typed = asked(Typed)
    words, found = _articles(typed, 10)
    return page("search", q=typed.q, entities=_entities(typed, 12), words=words, found=found)


@routes.get("/suggest")
def suggest() -> dict[str, Any]:
    typed = asked(Typed)
    entities, articles = _entities(typed, 7), _articles(typed, 4)[1]
    options = [(one.id, one.name, one.description, address("/ui/entities", one.id)) for one in entities]
    options += [
        (
            one.id,
            one.title or one.snippet,
            ", ".join(filter(None, ("Article", one.outlet, one.date))),
            address("/ui/articles", one.id),
        )
        for one in articles.articles
    ]
    return {"options": [dict(zip(("id", "name", "about", "href"), one, strict=True)) for one in options]}


def _entities(typed: Typed, limit: int) -> list[Candidate]:
    kinds = [] if typed.kinds in ("all", "any") else typed.kinds.split(",")
    return search(services().graph, typed.q, limit, kinds) if typed.q else []


def _articles(typed: Typed, limit: int) -> tuple[str, ArticleList]:
    """After the words that found them: if need be, the last is taken as only begun."""
    for words in (typed.q, f"{typed.q}*") if typed.q and typed.kinds == "all" else ():
        # There may be nothing but common words.
        with suppress(InvalidInputError):
            if (
                found := list_articles(services().graph, ArticleQuery.parse({"q": words, "limit": limit}))
            ).total:
                return words, found
    return "", ArticleList(total=0, articles=[], next=None)


@routes.get("/sign-in")
def sign_in_form() -> Response:
    wanted, code = request.args.get("next", ""), request.args.get("code")
    back = wanted if re.fullmatch(r"/(ui|docs)([/?][!-~]*)?", wanted) else "/ui"
    # A client that only looks at the link must not spend it.
    if code and request.method == "GET" and (name := services().tokens.spend(code, "link")):
        sign_in(response := make_response(redirect(back)), name)
        return response
    return make_response(page("sign_in", back=back, problem=code and SPENT), 401 if code else 200)


@routes.post("/sign-in")
def sign_in_with_token() -> Response:
    if not (name := services().tokens.holder(Pasted.parse(request.get_json()).token)):
        raise UnauthorizedError("That token is unknown or revoked.")
    sign_in(response := jsonify(), name)
    return response


@routes.post("/sign-out")
def leave() -> Response:
    sign_out(response := jsonify())
    return response
