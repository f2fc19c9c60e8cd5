"""Commands for stored articles, their outlets, and saved feeds."""

from typing import TYPE_CHECKING, Annotated

import typer

from .options import Corpus, Cursor, Json, Limit, Outlet, Reason, Side, Since, Topic, Until, given
from .output import say, say_change, say_fields, say_more, table
from .workspace import analyst, workspace

if TYPE_CHECKING:
    from ..kg.news.feeds import Feed

articles = typer.Typer(
    no_args_is_help=True, help="Search, show, label, correct, relink and delete stored articles."
)
outlets = typer.Typer(help="List outlets' ratings, or set one.")
feeds = typer.Typer(help="List, add, poll and remove saved feeds.")


@articles.command()
def search(
    context: typer.Context,
    q: Annotated[str | None, typer.Argument(help='Words that must all occur; "a phrase" in quotes.')] = None,
    entity: Annotated[str | None, typer.Option(help="Only those that mention it.")] = None,
    outlet: Outlet = None,
    side: Side = None,
    since: Since = None,
    until: Until = None,
    corpus: Corpus = None,
    topic: Topic = None,
    limit: Limit = None,
    cursor: Cursor = None,
    as_json: Json = False,
) -> None:
    """Find articles: the best matches first, or without words the newest."""
    from ..kg.news.stored_articles import ArticleQuery, list_articles

    query = ArticleQuery.parse(given(context))
    with workspace() as (graph, _, _):
        found = list_articles(graph, query)
    if as_json:
        return print(found.model_dump_json())
    rows = (
        [hit.id, hit.date or "", hit.outlet or "", hit.side or "", hit.title or hit.snippet]
        for hit in found.articles
    )
    table(["ID", "DATE", "OUTLET", "SIDE", "TITLE"], rows)
    say_more(found.next)


@articles.command()
def show(id: str, as_json: Json = False) -> None:
    """Show an article and its mentions."""
    from ..kg.news.stored_articles import get_article

    with workspace() as (graph, _, _):
        found = get_article(graph, id)
    if as_json:
        return print(found.model_dump_json())
    say_fields(found.model_dump(exclude={"text", "mentions", "predictions"}))
    for task, verdict in found.predictions.items():
        say(f"predicted {task}: {verdict.in_words()} [{verdict.run}]")
    for number, paragraph in enumerate(found.text.split("\n")):
        say(f"\n[{number}] {paragraph}")
        for mention in (mention for mention in found.mentions if mention.paragraph == number):
            say(
                f"    {mention.start}-{mention.end} {mention.text}: "
                f"{mention.entity.id}{' (corrected)' * mention.corrected}"
            )


@articles.command()
def mention(
    context: typer.Context,
    id: str,
    paragraph: int,
    start: int,
    end: int,
    entity: Annotated[str, typer.Option(help="Whom these characters mean; '' for nobody in the graph.")],
    reason: Reason = None,
) -> None:
    """Add, correct or remove a mention. Relinking keeps it."""
    from ..kg.news.corrections import MentionCorrection, correct_mention

    asked = MentionCorrection.parse(given(context, "id"))
    with workspace() as (graph, settings, _):
        say_change(correct_mention(graph, id, asked, analyst(settings)))


@articles.command()
def label(
    context: typer.Context,
    id: str,
    label: Annotated[str, typer.Argument(help="'' takes an analyst's label away.")],
    task: Annotated[str | None, typer.Option(help="If not perspective.")] = None,
    new: Annotated[bool, typer.Option("--new", help="The task has no such label yet.")] = False,
    reason: Reason = None,
) -> None:
    """Label an article. That overrides its prediction, and joins the training data."""
    from ..kg.news.corrections import AnalystLabel, label_article

    asked = AnalystLabel.parse(given(context, "id"))
    with workspace() as (graph, settings, _):
        say_change(label_article(graph, id, asked, analyst(settings)))


@articles.command()
def relink(
    ids: Annotated[list[str] | None, typer.Argument(help="Without any, every article.")] = None,
) -> None:
    """Link stored articles against the graph as it now is. Corrections stay."""
    from ..ingest.pipeline import relink

    with workspace() as (graph, settings, progress):
        changed = relink(graph, settings, ids, progress)
    say(f"Articles whose mentions changed: {changed}.")


@articles.command()
def unlinked(limit: Annotated[int, typer.Option(min=1, max=200)] = 50, as_json: Json = False) -> None:
    """List the people whom the most articles name and the graph lacks."""
    from ..kg.news.strangers import strangers

    with workspace() as (graph, _, _):
        found = strangers(graph, limit)
    if as_json:
        return print(found.model_dump_json())
    table(
        ["NAME", "ARTICLES", "EXAMPLE"],
        ([person.name, str(person.articles), person.example] for person in found.people),
    )


@articles.command()
def delete(ids: list[str]) -> None:
    """Delete articles with their mentions, tuples and labels. This cannot be undone."""
    from ..kg.news.stored_articles import delete_article

    with workspace() as (graph, _, _):
        for id in ids:
            delete_article(graph, id)
            say(f"Deleted {id}.")


@outlets.callback(invoke_without_command=True)
def list_outlets(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand:
        return
    from ..kg.news.outlets import outlets

    with workspace() as (graph, _, _):
        found = outlets(graph)
    if as_json:
        return print(found.model_dump_json())
    table(
        ["OUTLET", "ARTICLES", "SIDE", "SOURCE"],
        ([one.name, str(one.articles), one.side or "", one.source or ""] for one in found.outlets),
    )


@outlets.command()
def rate(
    context: typer.Context,
    name: str,
    side: Annotated[str, typer.Argument(help="Such as left, center or right; '' for none.")],
    source: Annotated[str, typer.Option(help="Whose rating it is.")],
    reason: Reason = None,
) -> None:
    """Set an outlet's side."""
    from ..kg.news.corrections import Rating, rate_outlet

    rating = Rating.parse(given(context, "name"))
    with workspace() as (graph, settings, _):
        outlet, change = rate_outlet(graph, name, rating, analyst(settings))
    say_fields(outlet.model_dump())
    say_change(change)


@feeds.callback(invoke_without_command=True)
def list_feeds(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand:
        return
    from ..kg.news.feeds import list_feeds

    with workspace() as (graph, _, _):
        found = list_feeds(graph)
    print(found.model_dump_json()) if as_json else _show_feeds(found.feeds)


@feeds.command()
def add(
    context: typer.Context,
    url: str,
    corpus: Corpus = None,
    minutes: Annotated[int | None, typer.Option(help="Between polls; 60 by default.")] = None,
    follow_links: Annotated[
        bool, typer.Option(help="Fetch the page where an entry has only a summary.")
    ] = True,
) -> None:
    """Save a feed. The worker, which `serve` runs, polls it."""
    from ..kg.news.feeds import NewFeed, save_feed

    feed = NewFeed.parse(given(context))
    with workspace() as (graph, _, _):
        _show_feeds([save_feed(graph, feed, trusted=True)])


@feeds.command()
def poll() -> None:
    """Poll every saved feed now."""
    from ..ingest.polling import poll
    from ..kg.news.feeds import list_feeds

    with workspace() as (graph, settings, progress):
        saved = list_feeds(graph).feeds
        for done, feed in enumerate(saved):
            progress("Polling feeds", done, len(saved))
            poll(graph, settings, feed)
        progress("Polling feeds", len(saved), len(saved))
        _show_feeds(list_feeds(graph).feeds)


@feeds.command()
def remove(feed: Annotated[str, typer.Argument(help="Its id or URL.")]) -> None:
    """Stop polling a feed. Its articles stay."""
    from ..kg.news.feeds import remove_feed

    with workspace() as (graph, _, _):
        say(f"Removed {remove_feed(graph, feed).url}.")


def _show_feeds(saved: list[Feed]) -> None:
    rows = (
        [feed.id, feed.url, f"{feed.polled:%Y-%m-%d %H:%M}" if feed.polled else "", feed.result or ""]
        for feed in saved
    )
    table(["ID", "URL", "POLLED", "RESULT"], rows)
