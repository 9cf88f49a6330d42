"""What the stage's REST API needs and Chalice does not give it: an id known in advance, a throttle, plain errors."""

import json
import re
from http import HTTPStatus
from math import ceil
from typing import Any

from chalicelib.api.serving import EVERY_REPLY
from tavern.deploy.stage import Stage, if_there
from tavern.problems import NO_ROUTE, PROBLEM_JSON, TOO_LARGE, Refusal, problem_body

GATEWAY_STAGE = "api"
BURST_SECONDS = 2
# API Gateway throttles each method apart. These carry most of the play, and the others get a tenth of their rate.
BUSY = (
    ("POST", "/runs/{run_id}/stake"),
    ("POST", "/runs/{run_id}/roll"),
    ("GET", "/tables/{table_id}"),
    ("POST", "/tables/{table_id}/roll"),
)
QUIET_SHARE = 10

# Requests that API Gateway answers itself. It takes an unknown route for a failed AWS signature.
GATEWAY_PROBLEMS = {
    "MISSING_AUTHENTICATION_TOKEN": NO_ROUTE,
    "INVALID_SIGNATURE": NO_ROUTE,
    "REQUEST_TOO_LARGE": TOO_LARGE,
    "THROTTLED": Refusal(429, "slow_down", "The tavern is crowded. Try again in a moment."),
    "DEFAULT_5XX": Refusal(503, "try_again", "The tavern did not answer. Try again in a moment."),
}


def find(stage: Stage, recorded: str = "") -> list[str]:
    """The ids of the stage's APIs, with `recorded` first.

    There is one, unless `chalice deploy` was run without its record: it then makes another for the same function.
    """
    pages = stage.client("apigateway").get_paginator("get_rest_apis").paginate(PaginationConfig={"PageSize": 500})
    names = {api["id"]: api["name"] for page in pages for api in page["items"]}
    policy = if_there(stage.client("lambda").get_policy, FunctionName=stage.names.api_function) or {}
    callers = re.findall(r":execute-api:[\w-]+:\d+:(\w+)/", policy.get("Policy", ""))
    empty = [api_id for api_id, name in names.items() if name == stage.names.stack]
    return [api_id for api_id in dict.fromkeys([recorded, *callers, *empty]) if api_id in names]


def ensure(stage: Stage, recorded: str = "") -> str:
    """The API's id. A new API is empty, for Chalice to fill: so the stack can name it, and it is never unthrottled."""
    client = stage.client("apigateway")
    found = find(stage, recorded)
    regional = {"types": ["REGIONAL"]}
    api_id = found[0] if found else client.create_rest_api(name=stage.names.stack, endpointConfiguration=regional)["id"]
    if not _is_live(stage, api_id):
        # A stage needs a deployment, and a deployment needs a method.
        root = next(resource for resource in _resources(stage, api_id) if resource["path"] == "/")
        method = {"restApiId": api_id, "resourceId": root["id"], "httpMethod": "GET"}
        if "GET" not in root.get("resourceMethods", {}):
            client.put_method(**method, authorizationType="NONE")
        client.put_integration(**method, type="MOCK")
        client.create_deployment(restApiId=api_id, stageName=GATEWAY_STAGE)
    return str(api_id)


def throttle(stage: Stage, recorded: str, rate: int) -> None:
    """The limits belong to API Gateway's stage, so they outlast every later `chalice deploy`.

    An API that Chalice has yet to fill has no busy methods to name, so all get the whole rate.
    """
    for api_id in find(stage, recorded):
        if _is_live(stage, api_id):
            paths = {resource["path"] for resource in _resources(stage, api_id)}
            rates = {f"{path.replace('/', '~1')}/{method}": rate for method, path in BUSY if path in paths}
            rates["*/*"] = ceil(rate / QUIET_SHARE) if rates else rate
            changes = [
                {"op": "replace", "path": f"/{method}/throttling/{name}", "value": str(to)}
                for method, limit in rates.items()
                for name, to in (("rateLimit", limit), ("burstLimit", rate * BURST_SECONDS))
            ]
            stage.client("apigateway").update_stage(restApiId=api_id, stageName=GATEWAY_STAGE, patchOperations=changes)


def answer_with_problems(stage: Stage, api_id: str) -> None:
    """Gives API Gateway's own errors the API's shape. Chalice overwrites the whole API, so this must follow it."""
    client = stage.client("apigateway")
    for kind, (status, code, detail) in GATEWAY_PROBLEMS.items():
        headers = {**EVERY_REPLY, "Content-Type": PROBLEM_JSON}
        if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
            headers["Retry-After"] = "1"
        client.put_gateway_response(
            restApiId=api_id,
            responseType=kind,
            statusCode=str(status),
            responseParameters={f"gatewayresponse.header.{name}": f"'{value}'" for name, value in headers.items()},
            responseTemplates={"application/json": json.dumps(problem_body(status, code, detail))},
        )
    client.create_deployment(restApiId=api_id, stageName=GATEWAY_STAGE)


def url(stage: Stage, api_id: str) -> str:
    return f"https://{api_id}.execute-api.{stage.region}.amazonaws.com/{GATEWAY_STAGE}"


def _is_live(stage: Stage, api_id: str) -> bool:
    return if_there(stage.client("apigateway").get_stage, restApiId=api_id, stageName=GATEWAY_STAGE) is not None


def _resources(stage: Stage, api_id: str) -> list[dict[str, Any]]:
    pages = stage.client("apigateway").get_paginator("get_resources").paginate(restApiId=api_id)
    return [resource for page in pages for resource in page["items"]]
