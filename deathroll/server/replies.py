"""Reading a request's body, and the replies that the server gives without asking the app."""

from collections.abc import Iterable, Mapping

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response

from chalicelib.routes.problems import PROBLEM_JSON, new_problem

MAX_BODY = 64 * 1024
"""What is read at all. The app applies the API's own, lower limit."""
NO_STORE = {"Cache-Control": "no-store"}


async def read_body(request: Request) -> bytes:
    """Not Starlette's `max_body_size`, whose refusal is not in the API's shape."""
    body = bytearray()
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        raise HTTPException(413)
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY:
                raise HTTPException(413)
    except ClientDisconnect:
        raise HTTPException(400, "The body ended before its stated length.") from None
    return bytes(body)


def problem(status: int, code: str, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    body = msgspec.json.encode(new_problem(status, code, detail))
    return Response(body, status, {**NO_STORE, **(headers or {})}, PROBLEM_JSON)


def wrong_method(allowed: Iterable[str]) -> Response:
    methods = ", ".join(sorted(allowed))
    return problem(405, "method_not_allowed", f"This address takes only {methods}.", {"Allow": methods})


def redirect(location: str) -> Response:
    return RedirectResponse(location, 302, NO_STORE)


async def reply_to_error(_: Request, error: Exception) -> Response:
    """Starlette's errors as the API's problems."""
    match error:
        case HTTPException(status_code=404):
            return problem(404, "not_found", "Nothing here. The tavern is at /")
        case HTTPException(status_code=405, headers={"Allow": allowed}):
            return wrong_method(allowed.split(", "))
        case HTTPException(status_code=413):
            return problem(413, "too_large", "The body is too large. Keep it within 16 KiB.")
        case HTTPException():
            return problem(error.status_code, "bad_request", error.detail)
    return problem(500, "server_error", "The server failed. Its log says why.")
