"""The files that a user hands over, whether by path, in a folder, in a zip or in a request."""

import gzip
import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any

import yaml

from ..core.errors import InvalidInputError
from ..core.files import decode, encoding_of

MAX_BYTES = 128_000_000
# Enough of a large file to tell its encoding and its kind by.
HEAD_BYTES = 8_000_000
ZIP, GZIP, OLD_OFFICE = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"
_DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, RuntimeError, ValueError, EOFError, OSError)


@dataclass(frozen=True)
class InputFile:
    name: str
    # A file on disk is read only as far as it is needed.
    source: bytes | Path

    @classmethod
    def read(cls, path: Path) -> InputFile:
        if not path.is_file():
            with path.open("rb") as pipe:
                return cls.of_stream(str(path), pipe)
        # A name that the system could not decode cannot be stored as a source.
        return cls(str(path).encode(errors="replace").decode(), path)

    @classmethod
    def of_stream(cls, name: str, stream: IO[bytes]) -> InputFile:
        return cls(name, _within_limit(name, stream))

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name.replace("\\", "/"))

    @cached_property
    def head(self) -> bytes:
        with self._open() as stream:
            return stream.read(HEAD_BYTES)

    @cached_property
    def content(self) -> bytes:
        if len(self.head) < HEAD_BYTES:
            return self.head
        with self._open() as stream:
            return _within_limit(self.name, stream)

    @cached_property
    def text(self) -> str:
        return decode(self.content, self.name)

    @property
    def is_workbook(self) -> bool:
        return self.head.startswith((ZIP, OLD_OFFICE))

    @cached_property
    def opening(self) -> str:
        """The first of its text that is not blank."""
        return (
            "" if self.is_workbook else "".join(islice(filter(str.strip, self.lines()), 20)).lstrip()[:5000]
        )

    def lines(self) -> Iterator[str]:
        """With their line ends. A large file is never in memory whole."""
        if len(self.head) < HEAD_BYTES:
            yield from io.StringIO(self.text, newline="")
            return
        # Cut after a line, so that no character is cut in two.
        encoding = encoding_of(self.head[: self.head.rfind(b"\n") // 2 * 2], self.name)
        with self._open() as stream:
            # Bytes that do not fit the encoding then make their own row bad, and no other.
            text = io.TextIOWrapper(stream, encoding, errors="surrogateescape", newline="")
            yield from (line.lstrip("\ufeff") for line in iter(partial(text.readline, MAX_BYTES), ""))

    @contextmanager
    def _open(self) -> Iterator[Any]:
        with (
            io.BufferedReader(io.BytesIO(self.source))
            if isinstance(self.source, bytes)
            else self.source.open("rb") as stream
        ):
            try:
                yield gzip.GzipFile(fileobj=stream) if stream.peek(2).startswith(GZIP) else stream
            except (gzip.BadGzipFile, zlib.error, EOFError) as error:
                raise InvalidInputError(f"{self.name} is not a whole gzip file ({error}).") from None

    def matches(self, patterns: Iterable[str]) -> bool:
        return _matches(self.path, patterns)

    def document(self) -> Any:
        """YAML or JSON. Every value is a string, so that ids keep their leading zeros."""
        if self.text.lstrip()[:1] in ("[", "{"):
            return json.loads(self.text, parse_int=str, parse_float=str)
        return parse_yaml(self.text)


def parse_yaml(text: str) -> Any:
    return yaml.load(text, yaml.CBaseLoader)


def as_text(value: Any) -> str:
    """A document's value that is to be kept as it is. Call it while `reading`."""
    if not isinstance(value, str):
        raise TypeError(f"{repr(value)[:40]} stands where text should")
    return value


def read_paths(paths: Iterable[Path], patterns: Sequence[str]) -> list[InputFile]:
    """Each file that is named, and those in each folder that match a pattern."""
    files = []
    for path in paths:
        inside = sorted(found for found in path.rglob("*") if _matches(found, patterns) and found.is_file())
        if path.is_dir() and not inside:
            raise InvalidInputError(f"{path} holds no file named like {' or '.join(patterns)}.")
        files += map(InputFile.read, inside or [path])
    return files


def unzipped(files: Iterable[InputFile], patterns: Sequence[str], limit: int = MAX_BYTES) -> list[InputFile]:
    """With each zip replaced by the files in it that match a pattern. A workbook is a zip too, and stays."""
    found = []
    for file in files:
        if not file.head.startswith(ZIP):
            found.append(file)
            continue
        content = io.BytesIO(file.content)
        try:
            archive = zipfile.ZipFile(content)
            is_workbook = "xl/workbook.xml" in archive.namelist()
            members = [
                member
                for member in archive.infolist()
                if is_workbook or _matches(PurePosixPath(member.filename), patterns)
            ]
            # A sheet's XML is several times the size of its text.
            if sum(member.file_size for member in members) > limit * (4 if is_workbook else 1):
                raise InvalidInputError(f"{file.name} unpacks to more than {limit // 10**6} MB. Split it.")
            if not members:
                raise InvalidInputError(f"{file.name} holds no file named like {' or '.join(patterns)}.")
            found += (
                [file]
                if is_workbook
                else [InputFile(f"{file.name}/{member.filename}", archive.read(member)) for member in members]
            )
        except _DAMAGED_ZIP as error:
            raise InvalidInputError(f"{file.name} is not a whole zip or xlsx file ({error}).") from None
    return found


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Name the file when it is not what its reader expects."""
    try:
        yield
    except KeyError as error:
        raise InvalidInputError(
            f"{name} lacks {error}, or has it under another name. Fetch it again."
        ) from None
    except (ValueError, IndexError, TypeError, AttributeError, RecursionError, yaml.YAMLError) as error:
        raise InvalidInputError(f"{name} is not in its source's format ({error}). Fetch it again.") from None


def _matches(path: PurePosixPath | Path, patterns: Iterable[str]) -> bool:
    # Office and macOS leave lock and resource files beside the real ones.
    return not path.name.startswith((".", "~$")) and any(
        map(PurePosixPath(path.as_posix().lower()).match, patterns)
    )


def _within_limit(name: str, stream: IO[bytes]) -> bytes:
    if len(content := stream.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise InvalidInputError(f"{name} is over {MAX_BYTES // 10**6} MB. Split it, and give the parts.")
    return content
