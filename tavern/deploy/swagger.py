"""API Gateway's own errors in the API's shape, as a part of the Swagger that Chalice writes."""

import json
from http import HTTPStatus

from chalice.deploy.swagger import SwaggerGenerator

from chalicelib.api.serving import EVERY_REPLY
from tavern.problems import NO_ROUTE, PROBLEM_JSON, TOO_LARGE, Refusal, problem_body

# Requests that API Gateway answers itself. It takes an unknown route for a failed AWS signature.
GATEWAY_PROBLEMS = {
    "MISSING_AUTHENTICATION_TOKEN": NO_ROUTE,
    "INVALID_SIGNATURE": NO_ROUTE,
    "REQUEST_TOO_LARGE": TOO_LARGE,
    "THROTTLED": Refusal(429, "slow_down", "The tavern is crowded. Try again in a moment."),
    "DEFAULT_5XX": Refusal(503, "try_again", "The tavern did not answer. Try again in a moment."),
}


def add_problems() -> None:
    """Chalice has no setting for these, and each of its deploys would wipe any that were put on the API afterwards."""
    responses = {kind: _response(*refusal) for kind, refusal in GATEWAY_PROBLEMS.items()}
    SwaggerGenerator._BASE_TEMPLATE["x-amazon-apigateway-gateway-responses"] = responses


def _response(status: int, code: str, detail: str) -> dict[str, object]:
    headers = {**EVERY_REPLY, "Content-Type": PROBLEM_JSON}
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        headers["Retry-After"] = "1"
    return {
        "statusCode": str(status),
        "responseParameters": {f"gatewayresponse.header.{name}": f"'{value}'" for name, value in headers.items()},
        "responseTemplates": {"application/json": json.dumps(problem_body(status, code, detail))},
    }
