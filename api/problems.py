"""Every failure as an RFC 9457 problem document."""

import json
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from apiflask import APIFlask, HTTPError
from flask import Request, Response, current_app, jsonify, request
from pydantic import ConfigDict

from ..core.errors import InvalidInputError, PolitigraphError
from ..core.records import Record
from .access import is_page

# The longest article, with every character escaped.
MAX_BODY_BYTES = 4_000_000


class Problem(Record):
    model_config = ConfigDict(extra="allow")

    type: str = "about:blank"
    title: str
    status: int
    detail: str


class JsonRequest(Request):
    """A body is JSON whatever its content type says, since `curl -d` does not say."""

    def get_json(self, *args: Any, **kwargs: Any) -> Any:  # pyright: ignore[reportIncompatibleMethodOverride]
        try:
            body = json.loads(self.get_data() or "{}", strict=False)
        except (ValueError, RecursionError) as error:
            raise HTTPError(
                400, f"The body is not valid JSON in UTF-8 ({error}). Send one JSON object."
            ) from None
        if not isinstance(body, dict):
            raise InvalidInputError("The body must be one JSON object, in braces.")
        return body


def wants_a_page() -> bool:
    return "text/html" in request.headers.get("Accept", "")


def report_problems(app: APIFlask, as_page: Callable[[Problem], Response]) -> None:
    def answer(problem: Problem) -> Response:
        if is_page() and wants_a_page():
            return as_page(problem)
        response = jsonify(problem.model_dump())
        response.status_code, response.mimetype = problem.status, "application/problem+json"
        if problem.status == HTTPStatus.UNAUTHORIZED:
            response.headers["WWW-Authenticate"] = "Bearer"
        return response

    def answer_for_framework(error: HTTPError) -> Response:
        response = answer(_framework_problem(error))
        response.headers.extend(
            (name, value) for name, value in dict(error.headers).items() if name == "Allow"
        )
        return response

    app.request_class = JsonRequest
    app.config["MAX_CONTENT_LENGTH"] = app.config["MAX_FORM_MEMORY_SIZE"] = MAX_BODY_BYTES
    app.register_error_handler(PolitigraphError, lambda error: answer(_own_problem(error)))
    app.error_processor(answer_for_framework)


def _own_problem(error: PolitigraphError) -> Problem:
    return _problem(error.status, str(error), **error.details)


def _framework_problem(error: HTTPError) -> Problem:
    if error.status_code == current_app.config["VALIDATION_ERROR_STATUS_CODE"]:
        fields = {
            field: "; ".join(messages).removeprefix("Value error, ")
            for location in error.detail.values()
            for field, messages in location.items()
        }
        return _own_problem(InvalidInputError.from_fields(fields))
    advice = {
        404: "There is no such page." if is_page() else "There is no such route. /openapi.json lists them.",
        405: "This route does not take that method. /openapi.json lists those that it takes.",
        413: f"The body is over {request.max_content_length:,} bytes. Send less at a time.",
        500: "Something failed that should not have. The server's log has it, under the X-Request-Id.",
    }
    return _problem(error.status_code, advice.get(error.status_code) or str(error.message))


def _problem(status: int, detail: str, **members: Any) -> Problem:
    return Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, **members)
