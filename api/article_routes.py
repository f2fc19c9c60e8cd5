"""Taking articles in, finding them, and correcting what was read in them."""

from contextlib import suppress
from functools import partial
from itertools import islice

from apiflask import APIBlueprint
from flask import Response, request, url_for
from pydantic import Field

from ..core.errors import ConflictError, InvalidInputError, UnavailableError
from ..core.records import Name, Record
from ..ingest.articles.intake import Intake, IntakeOptions
from ..ingest.growing import Document, Proposed, propose_from
from ..ingest.pipeline import Destination, Ingested, ingest, relink
from ..ingest.web import Web
from ..kg.news import feeds, stored_articles
from ..kg.news.corrections import AnalystLabel, MentionCorrection, correct_mention, label_article
from ..kg.news.coverage import Coverage, CoverageQuery, coverage
from ..kg.news.stored_articles import ArticleList, ArticleQuery, StoredArticle
from ..kg.news.storing import stored_under
from ..kg.news.strangers import Strangers, strangers
from ..models.predicting import predict
from ..models.verdicts import Explanation
from .access import caller, needs_token
from .edit_routes import change_header
from .file_routes import uploads
from .services import services

routes = APIBlueprint("articles", __name__)
MOST_PER_REQUEST = 1000
# More are left to the worker.
MOST_JUDGED_AT_ONCE = 20
MAX_UPLOAD_BYTES = 32_000_000


class IngestQuery(Destination, IntakeOptions):
    filename: Name | None = Field(default=None, description="For a body that is a table: its ending counts.")


class StrangerQuery(Record):
    limit: int = Field(default=50, ge=1, le=200)


@routes.post("/articles")
@needs_token(routes)
@routes.input(IngestQuery, location="query", arg_name="query")
@routes.output(Ingested, status_code=201)
@routes.doc(responses=[200, 409])
def add_articles(query: IngestQuery) -> tuple[Ingested, int, dict[str, str]]:
    """Store articles: JSON with `text`, `html` or `url`, a list of such, or any file that `ingest` reads."""
    graph, settings = services().graph, services().settings
    suffix = {
        "text/csv": ".csv",
        "text/tab-separated-values": ".tsv",
        "text/html": ".html",
        "application/json": ".json",
    }
    files = uploads(query.filename or f"the request{suffix.get(request.mimetype, '')}", MAX_UPLOAD_BYTES)
    # The query's parser keeps only one value of a repeated parameter.
    options = IngestQuery.parse(query.model_dump() | {"column": request.args.getlist("column")})
    intake = Intake(Web.of(settings), options, partial(stored_under, graph))
    items = list(islice(intake.unfetched(files), MOST_PER_REQUEST + 1))
    if len(items) > MOST_PER_REQUEST:
        raise InvalidInputError(
            f"Send at most {MOST_PER_REQUEST:,} articles at a time, or use `politigraph ingest`."
        )
    found = ingest(graph, settings, intake.fetched(items), query)
    if not (found.added or found.skipped):
        problems = [f"{outcome.place}: {outcome.reason}" for outcome in found.articles]
        raise InvalidInputError(
            f"Nothing was stored. {next(iter(problems), 'The feed has no entries')}.", rows=problems
        )
    if 0 < found.added <= MOST_JUDGED_AT_ONCE:
        # They are stored, and the worker tries again.
        with suppress(ConflictError, UnavailableError):
            predict(graph, services().analyzer.panel, found.added_ids)
    return (
        found,
        201 if found.added else 200,
        {"Location": url_for(".show_article", id=found.id)} if found.id else {},
    )


@routes.get("/articles")
@routes.input(ArticleQuery, location="query", arg_name="query")
@routes.output(ArticleList)
def list_articles(query: ArticleQuery) -> ArticleList:
    """Search stored articles: the best matches first, or without words the newest."""
    return stored_articles.list_articles(services().graph, query)


@routes.get("/entities/<path:name>/articles")
@routes.input(ArticleQuery, location="query", arg_name="query")
@routes.output(ArticleList)
@routes.doc(responses=[404, 409])
def list_entity_articles(name: str, query: ArticleQuery) -> ArticleList:
    """The articles that mention an entity."""
    return stored_articles.list_articles(
        services().graph, ArticleQuery.parse(query.model_dump() | {"entity": name})
    )


@routes.get("/articles/<path:id>")
@routes.output(StoredArticle)
def show_article(id: str) -> StoredArticle:
    """One article, with its mentions."""
    return stored_articles.get_article(services().graph, id)


@routes.get("/articles/<path:id>/evidence")
@routes.output(Explanation)
def explain_article(id: str) -> Explanation:
    """Its perspective as the model now reads it, with the evidence."""
    return services().analyzer.explain(id)


@routes.delete("/articles/<path:id>")
@needs_token(routes)
@routes.output({}, status_code=204)
def delete_article(id: str) -> Response:
    """Delete an article with its paragraphs, mentions, tuples and labels."""
    stored_articles.delete_article(services().graph, id)
    return Response(status=204)


@routes.post("/articles/<path:id>/mentions")
@needs_token(routes)
@routes.input(MentionCorrection, arg_name="asked")
@routes.output(StoredArticle)
@routes.doc(responses=[404, 409])
def set_mention(id: str, asked: MentionCorrection) -> tuple[StoredArticle, dict[str, str]]:
    """Say whom some words mean, or that they mean nobody in the graph."""
    change = correct_mention(services().graph, id, asked, caller())
    return stored_articles.get_article(services().graph, id), change_header(change)


@routes.put("/articles/<path:id>/label")
@needs_token(routes)
@routes.input(AnalystLabel, arg_name="asked")
@routes.output(StoredArticle)
@routes.doc(responses=[404])
def set_label(id: str, asked: AnalystLabel) -> tuple[StoredArticle, dict[str, str]]:
    """Label an article. That overrides its prediction, and joins the training data."""
    change = label_article(services().graph, id, asked, caller())
    return stored_articles.get_article(services().graph, id), change_header(change)


@routes.get("/coverage")
@routes.input(CoverageQuery, location="query", arg_name="query")
@routes.output(Coverage)
@routes.doc(responses=[404, 409])
def get_coverage(query: CoverageQuery) -> Coverage:
    """How stored articles lean, by entity, outlet, side, topic or time, with each syndicated story once."""
    return coverage(services().graph, query)


@routes.post("/articles/<path:id>/relink")
@needs_token(routes)
@routes.output(StoredArticle)
def relink_article(id: str) -> StoredArticle:
    """Link an article against the graph as it now is. Corrections stay."""
    relink(services().graph, services().settings, [id])
    return stored_articles.get_article(services().graph, id)


@routes.get("/unlinked")
@routes.input(StrangerQuery, location="query", arg_name="query")
@routes.output(Strangers)
def list_unlinked(query: StrangerQuery) -> Strangers:
    """The people whom the most articles name and the graph lacks."""
    return strangers(services().graph, query.limit)


@routes.post("/propose")
@needs_token(routes)
@routes.input(Document, arg_name="document")
@routes.output(Proposed)
@routes.doc(responses=[409])
def propose_facts(document: Document) -> Proposed:
    """Read a document about one actor, and put what the graph lacks in the review queue."""
    return propose_from(
        services().graph, services().analyzer.annotator(), document, f"a document from {caller()}"
    )


@routes.get("/feeds")
@needs_token(routes)
@routes.output(feeds.Feeds)
def list_feeds() -> feeds.Feeds:
    """The saved feeds, and what each one's last poll found. A feed's address may hold a key."""
    return feeds.list_feeds(services().graph)


@routes.post("/feeds")
@needs_token(routes)
@routes.input(feeds.NewFeed, arg_name="feed")
@routes.output(feeds.Feed, status_code=201)
def add_feed(feed: feeds.NewFeed) -> feeds.Feed:
    """Save a feed for the worker to poll."""
    Web.of(services().settings).check(feed.url)
    return feeds.save_feed(services().graph, feed, trusted=False)


@routes.delete("/feeds/<id>")
@needs_token(routes)
@routes.output(feeds.Feed)
def remove_feed(id: str) -> feeds.Feed:
    """Stop polling a feed. Its articles stay."""
    return feeds.remove_feed(services().graph, id)
