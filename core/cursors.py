"""Where a page ended, as text that a caller passes back."""

import base64
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from .errors import InvalidInputError

_adapter = cache(TypeAdapter)


def cursor_at(position: Any) -> str:
    return base64.urlsafe_b64encode(to_json(position)).decode().rstrip("=")


def read_cursor(cursor: str | None, shape: Any) -> Any:
    try:
        return _adapter(shape).validate_json(base64.urlsafe_b64decode(cursor + "==")) if cursor else None
    except ValueError:
        raise InvalidInputError.from_fields(
            {"cursor": "pass the `next` of the previous page, unchanged"}
        ) from None
