"""Gives the errors that API Gateway answers by itself the shape of the API's own."""

import json

from msgspec import to_builtins

from chalicelib.routes.middleware import EVERY_REPLY
from chalicelib.routes.problems import PROBLEM_JSON, new_problem
from deathroll import chalice_internals

NO_ROUTE = (404, "not_found", "There is no such route. /api/openapi.json lists them all.")
# Requests that API Gateway answers itself. It takes an unknown route for a failed AWS signature.
# Its 413, for a body over 10 MB, cannot be changed.
GATEWAY_PROBLEMS = {
    "MISSING_AUTHENTICATION_TOKEN": NO_ROUTE,
    "INVALID_SIGNATURE": NO_ROUTE,
    "THROTTLED": (429, "slow_down", "The tavern is crowded. Try again in a moment."),
    "WAF_FILTERED": (429, "slow_down", "Too many requests have come from your address. Wait a minute."),
    "DEFAULT_5XX": (503, "try_again", "The tavern did not answer. Try again in a moment."),
}
# The shield counts an address's requests over a minute.
RETRY_SECONDS = {"THROTTLED": 1, "WAF_FILTERED": 60, "DEFAULT_5XX": 1}


def install() -> None:
    """Makes them part of every API that Chalice deploys or packages in this process."""
    chalice_internals.set_gateway_responses({kind: _response(kind) for kind in GATEWAY_PROBLEMS})


def _response(kind: str) -> dict[str, object]:
    status, code, detail = GATEWAY_PROBLEMS[kind]
    headers = {**EVERY_REPLY, "Content-Type": PROBLEM_JSON}
    if kind in RETRY_SECONDS:
        headers["Retry-After"] = str(RETRY_SECONDS[kind])
    return {
        "statusCode": str(status),
        "responseParameters": {f"gatewayresponse.header.{name}": f"'{value}'" for name, value in headers.items()},
        "responseTemplates": {"application/json": json.dumps(to_builtins(new_problem(status, code, detail)))},
    }
