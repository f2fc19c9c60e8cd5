"""Choosing the reader for a file or folder."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from ...core.errors import InvalidInputError
from ...core.files import decode, read_text
from ...core.progress import Progress, silent
from .allsides import find_allsides, read_allsides
from .reading import Reading
from .semeval import is_semeval, read_semeval
from .text import read_either, read_json

READERS = {
    ".jsonl": read_json,
    ".ndjson": read_json,
    ".json": read_json,
    ".txt": read_either,
    ".md": read_either,
}


def read_all(paths: Iterable[Path], standard_input: BinaryIO, progress: Progress = silent) -> Reading:
    name = "standard input"
    return Reading.joined(
        read_either(decode(standard_input.read(), name), name)
        if str(path) == "-"
        else read_articles(path, progress)
        for path in paths
    )


def read_articles(path: Path, progress: Progress = silent) -> Reading:
    if not path.exists():
        raise InvalidInputError(f"{path} does not exist. Check the path.")
    if is_semeval(path):
        reading = read_semeval(path)
    elif source := find_allsides(path):
        reading = read_allsides(source, progress)
    else:
        reading = Reading.joined(
            READERS.get(file.suffix.lower(), read_either)(read_text(file), str(file))
            for file in _article_files(path)
        )
    if not (reading.entries or reading.problems):
        raise InvalidInputError(
            f"{path} holds no articles. Give JSON Lines, plain text, SemEval or AllSides."
        )
    return reading


def _article_files(path: Path) -> list[Path]:
    if path.is_dir():
        return sorted(
            file for file in path.glob("[!.]*") if file.suffix.lower() in READERS and file.is_file()
        )
    if path.suffix and path.suffix.lower() not in READERS:
        raise InvalidInputError(
            f"{path} is a {path.suffix} file. Save it as JSON Lines (.jsonl) or text (.txt)."
        )
    return [path]
