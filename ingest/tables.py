"""Opening the CSV and YAML files that public data sets come in."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from ..core.errors import InvalidInputError
from ..core.files import read_text


def read_csv(path: Path) -> list[dict[str, str]]:
    return parse_csv(read_text(path))


def parse_csv(text: str) -> list[dict[str, str]]:
    text = text.strip()
    delimiter = csv.Sniffer().sniff(text.splitlines()[0], ",;\t").delimiter
    rows = csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restval="")
    tidy = (
        {name.strip().lower(): " ".join(cell.split()) for name, cell in row.items() if name} for row in rows
    )
    return [row for row in tidy if any(row.values())]


def parse_yaml(text: str) -> Any:
    """Every value is a string, so that ids keep their leading zeros."""
    return yaml.load(text, yaml.CBaseLoader)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Name the file when it is not what its reader expects."""
    try:
        yield
    except KeyError as error:
        raise InvalidInputError(
            f"{path} lacks {error}, or has it under another name. Fetch it again."
        ) from None
    except (ValueError, IndexError, TypeError, AttributeError, csv.Error, yaml.YAMLError) as error:
        raise InvalidInputError(f"{path} is not in its source's format ({error}). Fetch it again.") from None
