"""Errors in the API's own shape for requests that never reach the app, the same locally and from API Gateway."""

from typing import NamedTuple


class Refusal(NamedTuple):
    status: int
    code: str
    detail: str


NO_ROUTE = Refusal(404, "not_found", "There is no such route. /api/openapi.json lists them all.")
TOO_LARGE = Refusal(413, "too_large", "The body is too large. Keep it within 16 KiB.")
