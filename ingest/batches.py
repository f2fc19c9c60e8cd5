"""A file of edits."""

from ..core.errors import InvalidInputError
from ..kg.editing.edits import Batch
from .inputs import InputFile
from .tables.grids import json_objects


def read_batch(file: InputFile, reason: str | None) -> Batch:
    """The body of `POST /batch`, or its edits alone as a list or as JSON Lines."""
    items = list(json_objects(file))
    causes = (
        (place, item if isinstance(item, ValueError) else "not a JSON object")
        for place, item in items
        if not isinstance(item, dict)
    )
    if broken := [f"{place}: {cause}" for place, cause in causes]:
        raise InvalidInputError.from_rows(broken)
    is_body = len(items) == 1 and "edits" in items[0][1]
    fields = items[0][1] if is_body else {"edits": [item for _, item in items]}
    return Batch.parse(fields | ({"reason": reason} if reason else {}))
