"""Choosing the reader for a path, a URL or an upload, and fetching what is only linked to."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field, field_validator

from ...core.dates import DateOrder
from ...core.errors import InvalidInputError, PolitigraphError
from ...core.progress import Progress, silent
from ...core.records import Record
from ...kg.articles import MAX_CHARACTERS, Article
from ...kg.news.storing import Outcome
from ..inputs import HEAD_BYTES, InputFile, unzipped
from ..tables.grids import is_json, json_objects
from ..tables.table import Columns, json_rows, stream_rows
from ..web import Web
from .allsides import find_allsides, read_allsides
from .entries import Item, Link, entry, failure
from .feeds import is_feed, read_feed
from .pages import page_fields
from .plain import is_url, unwrapped
from .rows import HEADINGS, article_columns, read_rows
from .semeval import is_semeval, read_semeval

TABLES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson")
SUFFIXES = (*TABLES, ".txt", ".md", ".html", ".htm", ".xml", ".rss", ".atom")
FETCHES_AT_ONCE = 8


class IntakeOptions(Record):
    column: Annotated[
        list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)
    ] = Field(default_factory=list, description="Such as `text=Body`: a field, and its heading.")
    date_order: DateOrder | None = Field(default=None, description="For dates such as 03/01/2013.")
    follow_links: bool | None = Field(
        default=None, description="Fetch a feed's pages. By default, only if the feed itself was fetched."
    )

    @field_validator("column")
    @classmethod
    def _names_fields(cls, pairs: list[str]) -> list[str]:
        for name, _, heading in (pair.partition("=") for pair in pairs):
            if name not in HEADINGS or not heading:
                raise ValueError(f"write FIELD=HEADING, where FIELD is one of {', '.join(HEADINGS)}")
        return pairs

    @property
    def columns(self) -> Columns:
        return article_columns(dict(pair.split("=", 1) for pair in self.column))


@dataclass
class Intake:
    web: Web
    options: IntakeOptions = field(default_factory=IntakeOptions)
    # The id of the stored article with a URL, so that it is not fetched again.
    stored_under: Callable[[str], str | None] = lambda _: None
    # Whether the user is at this machine, so that an address that they give may be a private one.
    is_local_user: bool = False
    progress: Progress = silent

    def read(self, sources: Iterable[str | InputFile]) -> Iterator[Item]:
        """Paths, URLs and files. What cannot be read is a failure among the items, and the rest goes on."""
        return self.fetched(self.unfetched(sources))

    def unfetched(self, sources: Iterable[str | InputFile]) -> Iterator[Item | Link]:
        return (item for source in sources for item in self._source(source))

    def read_one(self, fields: dict[str, Any]) -> Article:
        """From a request's body, which has `text`, `html` or `url`."""
        first, *others = islice(self.fetched(self._objects([("", fields)])), 2)
        if isinstance(first, Outcome) or others:
            raise InvalidInputError(
                "That is several articles. Send one at a time."
                if others
                else str(getattr(first, "reason", ""))
            )
        return first.article

    def fetched(self, items: Iterable[Item | Link]) -> Iterator[Item]:
        """In the same order."""
        waiting: deque[Item | Future[list[Item | Link]]] = deque()
        with ThreadPoolExecutor(FETCHES_AT_ONCE) as pool:
            for item in items:
                waiting.append(pool.submit(self._fetch, item) if isinstance(item, Link) else item)
                while waiting and (len(waiting) > FETCHES_AT_ONCE or not isinstance(waiting[0], Future)):
                    yield from self._finished(waiting.popleft())
            for item in waiting:
                yield from self._finished(item)

    def _finished(self, item: Item | Future[list[Item | Link]]) -> Iterator[Item]:
        return self.fetched(item.result()) if isinstance(item, Future) else iter([item])

    def _source(self, source: str | InputFile) -> Iterator[Item | Link]:
        if isinstance(source, InputFile):
            yield from self._guarded(source.name, self._file(source))
        elif is_url(source):
            yield Link(source, source)
        elif is_semeval(path := Path(source)):
            yield from read_semeval(path)
        elif allsides := find_allsides(path):
            yield from read_allsides(allsides, self.progress)
        elif path.is_dir():
            files = sorted(found for found in path.rglob("*") if _is_article_file(found, path))
            for file in files:
                yield from self._guarded(str(file), self._path(file))
            if not files:
                yield failure(source, f"it holds no file that ends in {', '.join(SUFFIXES)}")
        else:
            yield from self._guarded(source, self._path(path))

    def _path(self, path: Path) -> Iterator[Item | Link]:
        yield from self._file(InputFile.read(path))

    def _guarded(self, name: str, items: Iterator[Item | Link]) -> Iterator[Item | Link]:
        is_empty = True
        try:
            for item in items:
                is_empty = False
                yield item
        except (InvalidInputError, OSError) as error:
            yield failure(name, error.strerror if isinstance(error, OSError) else error)
        else:
            yield from [failure(name, "it holds no articles")] * is_empty

    def _file(self, file: InputFile, is_member: bool = False) -> Iterator[Item | Link]:
        """What it holds counts for more than what it is called."""
        suffix = "".join(file.path.suffixes[-2:]).lower().removesuffix(".gz")
        if file.head.startswith(b"%PDF") or (file.is_workbook and b"word/" in file.head):
            raise InvalidInputError("it is a PDF or Word file; save it as text or HTML")
        if file.is_workbook and (members := unzipped([file], [f"*{suffix}" for suffix in SUFFIXES])) != [
            file
        ]:
            if is_member:
                raise InvalidInputError("it is a zip inside a zip; unpack it first")
            for member in members:
                yield from self._guarded(member.name, self._file(member, is_member=True))
        elif is_feed(file.opening):
            yield from read_feed(file.content, file.name, None, bool(self.options.follow_links))
        elif _is_page(file.opening) or suffix.endswith((".html", ".htm")):
            yield entry(page_fields(file.content), file.name)
        elif is_json(file):
            yield from self._objects(json_objects(file))
        elif file.is_workbook or (suffix.endswith(TABLES) and file.opening):
            yield from read_rows(stream_rows(file, self.options.columns, {}), self.options.date_order)
        elif file.opening.lower().startswith("http") and all(map(is_url, file.text.split())):
            yield from (Link(url, url) for url in file.text.split())
        elif len(file.head) == HEAD_BYTES:
            raise InvalidInputError(
                f"text: it is over {MAX_CHARACTERS:,} characters, which no news article is; split it"
            )
        else:
            yield entry({"text": unwrapped(file.text)}, file.name)

    def _objects(self, objects: Iterable[tuple[str, Any]]) -> Iterator[Item | Link]:
        columns = self.options.columns

        def unwrap(place: str, value: Any) -> Iterable[tuple[str, Any]]:
            """News APIs answer with their articles in a list, beside a status."""
            lists = (
                [
                    items
                    for items in value.values()
                    if isinstance(items, list) and items and isinstance(items[0], dict)
                ]
                if isinstance(value, dict)
                else []
            )
            if len(lists) != 1 or columns.are_in([*map(columns.named, value)]):
                return [(place, value)]
            return ((f"{place}, item {number}", item) for number, item in enumerate(lists[0], start=1))

        rows = json_rows((item for pair in objects for item in unwrap(*pair)), columns, {})
        return read_rows(rows, self.options.date_order)

    def _fetch(self, link: Link) -> list[Item | Link]:
        is_entry = link.summary is not None
        try:
            if "label" not in link.fields and (id := self.stored_under(link.url)):
                return [Outcome(link.place, "skipped", id, "its URL has been seen before")]
            # A feed's links are a stranger's, so only the host that the user named is trusted.
            web = (
                self.web.trusting(urlsplit(link.url).hostname)
                if self.is_local_user and not is_entry
                else self.web
            )
            page = web.get(link.url)
            file = InputFile(link.place, page.content)
            if is_feed(file.opening) and not is_entry:
                self.web = self.web.trusting(urlsplit(link.url).hostname) if self.is_local_user else self.web
                return list(
                    read_feed(page.content, link.place, page.url, self.options.follow_links is not False)
                )
            is_plain = page.media_type == "text/plain"
            fields = (
                {"text": unwrapped(page.text or file.text)}
                if is_plain
                else page_fields(page.text or page.content)
            )
            return [entry(fields | link.fields | {"url": link.url}, link.place)]
        except (PolitigraphError, ValueError) as error:
            if is_entry:
                return [entry(link.fields | {"text": link.summary}, link.place, is_excerpt=True)]
            return [failure(link.place, error)]


def _is_article_file(path: Path, folder: Path) -> bool:
    is_hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    # A browser saves a page's scripts and frames in a folder beside it.
    is_asset = any(part.endswith("_files") for part in path.relative_to(folder).parts[:-1])
    return (
        path.name.lower().removesuffix(".gz").endswith(SUFFIXES)
        and not (is_hidden or is_asset)
        and path.is_file()
    )


def _is_page(opening: str) -> bool:
    return opening.startswith("<") and any(
        tag in opening.lower() for tag in ("<html", "<!doctype html", "<body", "<article")
    )
