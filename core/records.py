"""The base of the records that cross folders, and the field types that they share."""

import hashlib
import json
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from .errors import InvalidInputError

# Neo4j fails a whole transaction on an indexed string of about 8 kB, so these stay far below that.
MAX_NAME, MAX_TEXT = 300, 2000
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT)]
Keyword = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$")
]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def parse(cls, fields: Any) -> Self:
        """Validate what a user gave, with an error that names each bad field."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise InvalidInputError.from_validation(error) from None


def digest(*parts: Any) -> str:
    """A short, stable fingerprint of JSON-like values."""
    return hashlib.blake2b(json.dumps(parts, default=str).encode(), digest_size=10).hexdigest()
