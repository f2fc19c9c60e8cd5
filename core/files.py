"""Reading users' text files, and writing our own so that a crash never leaves half of one."""

import errno
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from filelock import FileLock, Timeout

from .errors import InvalidInputError, NewerFormatError, UnavailableError

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def decode(content: bytes, name: str) -> str:
    return _decoded(content, name).unicode_markup or ""


def encoding_of(content: bytes, name: str) -> str:
    return _decoded(content, name).original_encoding or "utf-8"


def _decoded(content: bytes, name: str) -> Any:
    # Slow to load, and most commands read no user file.
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    if "\0" in (decoded.unicode_markup or ""):
        raise InvalidInputError(f"{name} is not a text file. Save it as UTF-8 text and try again.")
    return decoded


def read_text(path: Path) -> str:
    return decode(path.read_bytes(), str(path))


def read_lines(path: Path) -> list[str]:
    """Broken only at line ends, unlike `str.splitlines`, and without blank lines at the end."""
    return split_lines(read_text(path).rstrip())


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text) if text else []


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yield a file that only this account can read, and that replaces `path` only if the block finishes."""
    if path.exists() and not path.is_file():
        # A pipe or a device, such as /dev/stdout, must stay what it is.
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "No such folder", str(path.parent))
    with _needing_room(path), tempfile.NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as file:
        try:
            yield file
            file.flush()
            os.fsync(file.fileno())
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)


def write_atomically(path: Path, content: str) -> None:
    with replacing(path) as file:
        file.write(content.encode())


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yield a hidden folder that becomes `path` only if the block finishes. Hold a lock on its parent."""
    with _needing_room(path), scratch_folder(path.parent) as draft:
        yield draft
        # Otherwise a power cut could leave the new name on files that never reached the disk.
        for file in filter(Path.is_file, draft.rglob("*")):
            with file.open("rb") as written:
                os.fsync(written.fileno())
        draft.rename(path)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Always the same one, so that what a killed process left there goes too. Hold a lock on `parent`."""
    folder = parent / ".draft"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def not_written(path: Path, cause: object) -> UnavailableError:
    return UnavailableError(f"{path} could not be written ({cause}). Free some space, then try again.")


@contextmanager
def _needing_room(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in NO_ROOM:
            raise not_written(path, error.strerror) from error
        raise


def read_versioned(path: Path, supported: int) -> dict[str, Any]:
    """Read one of our JSON files, refusing one that a newer release wrote."""
    content = json.loads(path.read_text(encoding="utf-8"))
    if content["format"] > supported:
        raise NewerFormatError(str(path), content["format"], supported)
    return content


def is_held(lock_file: Path) -> bool:
    """Whether a living process holds the lock; the system frees it when its holder dies."""
    try:
        with FileLock(lock_file, timeout=0):
            return False
    except Timeout:
        return True
