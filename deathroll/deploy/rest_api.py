"""Finds, creates and throttles a stage's REST API. Chalice fills in its routes."""

import re
from typing import Any

from deathroll.deploy.limits import BUSY, Limits, burst_of
from deathroll.deploy.stage import Stage, if_there

GATEWAY_STAGE = "api"


def find(stage: Stage, recorded: str = "") -> list[str]:
    """The ids of the stage's APIs, with `recorded` first.

    There is one, unless the SDK made another by retrying a request whose reply was lost.
    """
    pages = stage.client("apigateway").get_paginator("get_rest_apis").paginate(PaginationConfig={"PageSize": 500})
    names = {api["id"]: api["name"] for page in pages for api in page["items"]}
    policy = if_there(stage.client("lambda").get_policy, FunctionName=stage.names.function("api_handler")) or {}
    callers = re.findall(r":execute-api:[\w-]+:\d+:(\w+)/", policy.get("Policy", ""))
    named = [api_id for api_id, name in names.items() if name == stage.names.stack]
    return [api_id for api_id in dict.fromkeys([recorded, *callers, *named]) if api_id in names]


def ensure(stage: Stage, recorded: str = "") -> str:
    """The API's id. A new API is empty, for Chalice to fill: so the stack can name it, and it is never unthrottled."""
    client = stage.client("apigateway")
    found = find(stage, recorded)
    regional = {"types": ["REGIONAL"]}
    api_id = found[0] if found else client.create_rest_api(name=stage.names.stack, endpointConfiguration=regional)["id"]
    if if_there(client.get_stage, restApiId=api_id, stageName=GATEWAY_STAGE) is None:
        # A stage needs a deployment, and a deployment needs a method.
        root = next(resource for resource in _resources(stage, api_id) if resource["path"] == "/")
        method = {"restApiId": api_id, "resourceId": root["id"], "httpMethod": "GET"}
        if "GET" not in root.get("resourceMethods", {}):
            client.put_method(**method, authorizationType="NONE")
        client.put_integration(**method, type="MOCK")
        client.create_deployment(restApiId=api_id, stageName=GATEWAY_STAGE)
    return str(api_id)


def throttle(stage: Stage, api_id: str, limits: Limits) -> None:
    """The limits belong to API Gateway's stage, so they outlast a deploy. Only methods that exist can be named."""
    paths = {resource["path"] for resource in _resources(stage, api_id)}
    rates = {f"{path.replace('/', '~1')}/{method}": limits.rate for method, path in BUSY if path in paths}
    rates["*/*"] = limits.quiet_rate
    changes = [
        {"op": "replace", "path": f"/{method}/throttling/{name}", "value": str(to)}
        for method, limit in rates.items()
        for name, to in (("rateLimit", limit), ("burstLimit", burst_of(limits.rate)))
    ]
    stage.client("apigateway").update_stage(restApiId=api_id, stageName=GATEWAY_STAGE, patchOperations=changes)


def url(stage: Stage, api_id: str) -> str:
    return f"https://{api_id}.execute-api.{stage.region}.amazonaws.com/{GATEWAY_STAGE}"


def _resources(stage: Stage, api_id: str) -> list[dict[str, Any]]:
    pages = stage.client("apigateway").get_paginator("get_resources").paginate(restApiId=api_id)
    return [resource for page in pages for resource in page["items"]]
