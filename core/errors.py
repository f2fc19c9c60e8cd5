"""The failures that users are told about. Each message gives the cause and what to do."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

ROWS_SHOWN = 20
ROWS_LISTED = 1000


class PolitigraphError(Exception):
    """`details` become extra members of the API's problem document."""

    status = 500
    exit_code = 1

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.details = details


class InvalidInputError(PolitigraphError):
    status = 422
    exit_code = 2

    @classmethod
    def from_fields(cls, problems: Mapping[str, str]) -> InvalidInputError:
        message = "; ".join(
            f"{field}: {problem}" if field else problem for field, problem in problems.items()
        )
        return cls(message, errors=[{"field": field, "message": text} for field, text in problems.items()])

    @classmethod
    def from_rows(cls, problems: Sequence[str]) -> InvalidInputError:
        rows = "1 row is" if len(problems) == 1 else f"{len(problems)} rows are"
        shown = [*problems[:ROWS_SHOWN], *(["…"] if len(problems) > ROWS_SHOWN else [])]
        message = "\n".join([f"{rows} bad, so nothing was written.", *shown])
        return cls(message, rows=problems[:ROWS_LISTED])

    @classmethod
    def from_validation(cls, error: ValidationError) -> InvalidInputError:
        return cls.from_fields(
            {
                ".".join(map(str, problem["loc"])): problem["msg"].removeprefix("Value error, ")
                for problem in error.errors()
            }
        )


class NotFoundError(PolitigraphError):
    status = 404


class ConflictError(PolitigraphError):
    status = 409


class StaleError(ConflictError):
    """What the caller read has been changed by someone else since."""

    status = 412


class UnauthorizedError(PolitigraphError):
    status = 401


class ForbiddenError(PolitigraphError):
    status = 403


class TooLargeError(InvalidInputError):
    status = 413


class UnavailableError(PolitigraphError):
    """Something that the work depends on (Neo4j, a download, a port) cannot be had right now."""

    status = 503
    exit_code = 3


class NewerFormatError(PolitigraphError):
    status = 503

    def __init__(self, what: str, found: int, supported: int) -> None:
        super().__init__(
            f"{what} has format version {found}, written by a newer Politigraph; this one reads up to "
            f"version {supported}. Upgrade Politigraph. Nothing was changed."
        )
