"""AllSides as Baly et al. (2020) lay it out: a JSON file for each article, in a folder or an archive."""

import json
import lzma
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from ...core.dates import parse_date
from ...core.errors import InvalidInputError
from ...core.files import decode
from ...core.progress import Progress, silent
from ..inputs import InputFile
from ..inputs import reading as reading_source
from ..tables.grids import cell_text
from ..tables.table import Columns, read_table
from .entries import Item, entry, failure, publisher_of

ARCHIVE_SUFFIXES = (".tar", ".tar.xz", ".tar.gz", ".tgz")
# Optional, beside the data: ID, publisher and fold.
FOLDS_FILE = "publisher_folds.tsv"
SPLITS, DOCUMENTS = "splits/random/*.tsv", "jsons/[!.]*.json"
STAGE = "Reading AllSides"
# The set was published in 2020. Its scraper left dates such as 0001 and 2050.
PLAUSIBLE_YEARS = range(1990, 2021)


def find_allsides(path: Path) -> Path | None:
    """The archive or the `data` folder that `path` is, or holds."""
    if path.is_file():
        return path if path.name.endswith(ARCHIVE_SUFFIXES) else None
    folders = (
        jsons.parent for pattern in ("jsons", "data/jsons", "*/data/jsons") for jsons in path.glob(pattern)
    )
    return next(folders, None) or next(path.glob("allsides.tar*"), None)


def read_allsides(source: Path, progress: Progress) -> Iterator[Item]:
    """An archive is read twice, since its splits may come after its articles."""
    splits: dict[str, str] = {}
    for name, content in _files(source, SPLITS, progress):
        rows = read_table(InputFile(f"{source}/{name}", content), Columns.exactly("id")).whole()
        splits |= {cells["id"]: name.stem for _, cells, _ in rows if "id" in cells}
    folds = _read_folds(source)
    for name, content in _files(source, DOCUMENTS, silent):
        place = f"{source}/{name}"
        try:
            fields = _fields(json.loads(decode(content, place)))
        except ValueError, AttributeError, RecursionError, InvalidInputError:
            yield failure(place, "not a JSON object")
            continue
        id = cell_text(fields["id"])
        publisher, fold = folds.get(id, (publisher_of(cell_text(fields["site"])), None))
        yield entry(fields, place, publisher=publisher, split=splits.get(id), fold=fold)


def _fields(document: dict[str, Any]) -> dict[str, Any]:
    day = None
    with suppress(ValueError):
        day = parse_date(document.get("date"))
    return {
        "id": document.get("ID"),
        "title": document.get("title"),
        # `content` is tokenised and has the outlets' names cut out; users bring text like this.
        "text": document.get("content_original"),
        "url": document.get("url"),
        "site": document.get("source_url"),
        "date": day if day and day.year in PLAUSIBLE_YEARS else None,
        "authors": str(document.get("authors") or ""),
        "outlet": document.get("source"),
        "topic": document.get("topic"),
        "label": document.get("bias_text"),
    }


def _files(source: Path, pattern: str, progress: Progress) -> Iterator[tuple[PurePosixPath, bytes]]:
    if source.is_dir():
        yield from (
            (PurePosixPath(path.relative_to(source)), path.read_bytes())
            for path in sorted(source.glob(pattern))
        )
        return
    megabytes = source.stat().st_size >> 20
    try:
        with source.open("rb") as file, tarfile.open(fileobj=file, mode="r|*") as archive:
            for member in archive:
                if (
                    (name := PurePosixPath(member.name)).match(pattern)
                    and member.isfile()
                    and (content := archive.extractfile(member))
                ):
                    yield name, content.read()
                progress(f"{STAGE} (MB)", min(file.tell() >> 20, megabytes - 1), megabytes)
    except (tarfile.TarError, lzma.LZMAError, zlib.error, EOFError) as error:
        raise InvalidInputError(f"{source} is not a whole tar archive ({error}). Fetch it again.") from None


def _read_folds(source: Path) -> dict[str, tuple[str, int]]:
    path = next(filter(Path.is_file, (folder / FOLDS_FILE for folder in (source, *source.parents[:2]))), None)
    if path is None:
        return {}
    rows = read_table(InputFile.read(path), Columns.exactly("id", "publisher", "fold")).whole()
    with reading_source(path):
        return {cells["id"]: (cells["publisher"], int(cells["fold"])) for _, cells, _ in rows}
