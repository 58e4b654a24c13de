"""The one shape of every error (RFC 9457)."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import Scope

from vocaltract.errors import InputError, LimitError

MEDIA_TYPE = "application/problem+json"

_MEANINGS = {
    400: "The body is not well formed.",
    401: "The API key or token is missing, wrong or expired.",
    403: "The page's origin is not on the allow-list, or a token was used where the key is needed.",
    408: "The upload stalled.",
    413: "The input is past a limit.",
    422: "The input cannot be used as it is.",
    503: "The service is busy. Try again after `Retry-After` seconds.",
}
_ROUTING_ADVICE = {
    404: "Nothing is served at this path. /docs lists the routes.",
    405: "This path does not take this method. /docs lists the routes.",
}


class Problem(BaseModel):
    """An error, as RFC 9457 lays it out."""

    type: str = "about:blank"
    title: str = Field(examples=["Unprocessable Entity"])
    status: int = Field(examples=[422])
    detail: str = Field(description="The cause, and what to do.")
    request_id: str = Field(description="Also in the `X-Request-ID` header and in the log.")


def busy(cause: str) -> HTTPException:
    return HTTPException(503, f"{cause} Try again in a second.", {"Retry-After": "1"})


def explain(errors: Sequence[Mapping[str, Any]]) -> str:
    """Pydantic's first few findings as sentences, each naming its field."""
    sentences = []
    for error in errors[:3]:
        place = ".".join(str(part)[:40] for part in error["loc"])
        unknown = error["type"] == "extra_forbidden"
        message = "This is not taken here; /docs lists what is" if unknown else error["msg"]
        sentences.append(f"{place}: {message}." if place else f"{message}.")
    return " ".join(sentences)


def as_problem(scope: Scope, error: Exception) -> Problem:
    match error:
        case HTTPException(status_code=status, detail=detail):
            if detail == HTTPStatus(status).phrase:
                detail = _ROUTING_ADVICE.get(status, detail)
        case RequestValidationError():
            status, detail = 422, explain(error.errors())
        case InputError():
            status, detail = 413 if isinstance(error, LimitError) else 422, str(error)
        case _:
            status, detail = 500, "The service failed. Report this to its operator, with the request id."
    return Problem(
        title=HTTPStatus(status).phrase, status=status, detail=detail, request_id=scope["request_id"]
    )


def problem_response(scope: Scope, error: Exception) -> Response:
    problem = as_problem(scope, error)
    headers = error.headers if isinstance(error, HTTPException) else None
    return Response(problem.model_dump_json(), problem.status, headers, MEDIA_TYPE)


def answer_with_problems(app: FastAPI) -> None:
    async def answer(connection: HTTPConnection, error: Exception) -> Response:
        return problem_response(connection.scope, error)

    for kind in (HTTPException, RequestValidationError, InputError):
        app.add_exception_handler(kind, answer)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """OpenAPI's entries for these errors, or for all that a route with an upload can give."""
    content = {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}
    return {
        status: {"description": _MEANINGS[status], "content": content} for status in statuses or _MEANINGS
    }
