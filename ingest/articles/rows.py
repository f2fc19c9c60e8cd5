"""Articles as the rows of a table, or as JSON objects."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from ...core.dates import DateOrder
from ...core.errors import InvalidInputError
from ...core.spreadsheets import cell_as_list
from ..tables.cells import Dates, is_blank
from ..tables.table import BadRow, Columns, Row
from .entries import Item, Link, entry, failure
from .pages import page_fields
from .plain import is_url

HEADINGS = {
    "text": ("body", "content", "article", "article text", "article body", "full text", "maintext", "story"),
    "html": (),
    "id": ("article id", "uid"),
    "title": ("headline", "heading"),
    "url": ("link", "article url", "web url", "permalink"),
    "date": (
        "published",
        "published at",
        "published date",
        "publish date",
        "publication date",
        "pub date",
        "date published",
    ),
    "authors": ("author", "byline", "by", "creator"),
    "outlet": ("publication", "publisher", "source", "source name", "newspaper", "site"),
    "topic": ("section", "category", "subject"),
    "label": ("bias", "leaning", "perspective", "class"),
}
# How many rows are looked at for the order of day and month.
ROWS_FOR_DATES = 1000


def article_columns(chosen: Mapping[str, str]) -> Columns:
    return Columns(
        HEADINGS, [("text",), ("html",), ("url",)], chosen=chosen, first_wins=True, prose=("text",)
    )


def read_rows(rows: Iterable[Row | BadRow], order: DateOrder | None) -> Iterator[Item | Link]:
    rows = iter(rows)
    first = list(islice(rows, ROWS_FOR_DATES))
    dates = Dates((row for row in first if isinstance(row, Row)), ["date"], order)
    for row in chain(first, rows):
        try:
            yield failure(row.place, row.cause) if isinstance(row, BadRow) else _read_row(row, dates)
        except (ValueError, InvalidInputError) as error:
            yield failure(row.place, error)


def _read_row(row: Row, dates: Dates) -> Item | Link:
    fields: dict[str, Any] = {
        name: cell for name, cell in row.cells.items() if name in ("text", "id") or not is_blank(cell)
    }
    fields |= {"date": dates.read(row.cells, "date")} if "date" in fields else {}
    if "authors" in fields:
        # pandas writes a list as Python does.
        is_python_list = fields["authors"].startswith(("['", "[]"))
        fields["authors"] = (
            fields["authors"][2:-2].split("', '") if is_python_list else cell_as_list(fields["authors"])
        )
    if "text" not in fields and "html" in fields:
        return entry(page_fields(fields.pop("html")) | fields, row.place)
    # A row whose text is merely empty is a bad row, and no reason to go to the network.
    if is_url(fields.get("url", "")) and "text" not in row.columns:
        return Link(fields["url"], row.place, fields)
    return entry(fields, row.place)
