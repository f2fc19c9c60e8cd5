"""Options that several commands share."""

from typing import Annotated, Any

import typer

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
At = Annotated[str | None, typer.Option(help="Only the facts that held on this date.")]
Reason = Annotated[str | None, typer.Option(help="Why; kept in the history.")]
Limit = Annotated[int | None, typer.Option(help="How many to show.")]
Cursor = Annotated[str | None, typer.Option(help="Where the last page ended.")]
Corpus = Annotated[str | None, typer.Option(help="A corpus's name.")]
Outlet = Annotated[str | None, typer.Option(help="Its name, or its domain's, such as cnn.")]
Side = Annotated[str | None, typer.Option(help="The outlet's rating, or unrated.")]
Topic = Annotated[str | None, typer.Option(help="An article's own, or else the predicted one.")]
Since = Annotated[str | None, typer.Option(help="The first day.")]
Until = Annotated[str | None, typer.Option(help="The last day.")]


def given(context: typer.Context, *others: str) -> dict[str, Any]:
    """What the user gave, for the record that the API validates with too, and that holds the defaults."""
    skipped = ("as_json", *others)
    return {
        name: value
        for name, value in context.params.items()
        if value not in (None, (), []) and name not in skipped
    }
