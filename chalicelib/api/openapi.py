"""OpenAPI 3.1, from the same annotations that the handlers parse with."""

import inspect
import re
from collections.abc import Callable, Sequence
from datetime import date
from http import HTTPStatus
from typing import Any

import msgspec

from chalicelib.accounts.tokens import Caller
from chalicelib.api.call import ForeignOriginError
from chalicelib.api.parsing import TooLargeError
from chalicelib.api.problems import KINDS, PROBLEM_JSON, Problem
from chalicelib.api.routing import Route
from chalicelib.play.errors import BadRequestError, NotFoundError, UnauthenticatedError
from chalicelib.store.errors import UnavailableError

Schema = dict[str, Any]

INTRODUCTION = """\
Duel Grix the goblin for gold, or play friends at a table.

- `POST /visitors` gives a token. Send it as `Authorization: Bearer <token>`, from a program or from any web page.
- Bodies are JSON of at most 16 KiB. Times are RFC 3339, in UTC.
- Every game lists its legal moves under `allowed`, so a client needs no rules.
- Send the `version` that you saw with each move, and it is safe to send again.
- An error is `application/problem+json` with a stable `code`, and changes nothing.
- After a 429 or a 503, wait for `Retry-After` seconds."""

_NOT_IN_THE_PATH = ("call", "caller", "body", "query")
_IN_THE_PATH = {
    "run_id": "A run's `id`.",
    "table_id": "A table's `id`.",
    "board": "`daily` lists dailies. The other two list each account's best Endless run.",
    "day": "A UTC date, such as 2027-01-04.",
}
_SCHEMAS = "#/components/schemas/"


def describe(routes: Sequence[Route], cookie_name: str) -> Schema:
    kinds = [Problem, *(kind for route in routes for kind in _kinds(route))]
    schemas, components = msgspec.json.schema_components(kinds, ref_template=_SCHEMAS + "{name}")
    schema_of = dict(zip(kinds, schemas, strict=True)).__getitem__
    paths: dict[str, Schema] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schema_of, components)
    for route in routes:
        if "query" in route.takes:
            components.pop(route.takes["query"].__name__, None)
        if "body" in route.takes:
            components[route.takes["body"].__name__]["additionalProperties"] = False
    _mark_times(components)
    for made in routes:
        if links := _links(made, routes):
            paths[made.path]["post"]["responses"][str(made.status)]["links"] = links
    document = {
        "openapi": "3.1.0",
        "info": {"title": "Deathroll", "version": "1", "description": INTRODUCTION},
        "servers": [{"url": "/api"}],
        "tags": [{"name": tag} for tag in dict.fromkeys(route.tag for route in routes)],
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer"},
                "cookie": {"type": "apiKey", "in": "cookie", "name": cookie_name, "description": "The page's own."},
            },
        },
    }
    return _without_view(document)


def _mark_times(components: Schema) -> None:
    """msgspec gives a datetime its format only if it is declared to have a time zone, as all of these do have."""
    for shape in components.values():
        for name, schema in shape.get("properties", {}).items():
            if name == "time" or name.endswith("_at"):
                schema.get("anyOf", [schema])[0]["format"] = "date-time"


def _without_view(document: Schema) -> Schema:
    """`RunView` is the code's name. To a reader, or in a generated client, it is a `Run`."""
    names = "|".join(name.removesuffix("View") for name in document["components"]["schemas"] if name.endswith("View"))
    text = re.sub(rf'("(?:{_SCHEMAS})?(?:{names}))View"', r'\1"', msgspec.json.encode(document).decode())
    return msgspec.json.decode(text, type=Schema)


def _links(made: Route, routes: Sequence[Route]) -> Schema:
    """From `POST /runs` to all that takes a `run_id`, so that tools can follow a game."""
    under = f"{made.path}/{{"
    return {
        route.handler.__name__: {
            "operationId": route.handler.__name__,
            "parameters": {route.path.removeprefix(under).partition("}")[0]: "$response.body#/id"},
        }
        for route in routes
        if made.status == HTTPStatus.CREATED and route.path.startswith(under)
    }


def _kinds(route: Route) -> list[Any]:
    return [kind for name, kind in route.handler.__annotations__.items() if name not in ("call", "caller")]


def _operation(route: Route, schema_of: Callable[[Any], Schema], components: Schema) -> Schema:
    takes = route.takes
    summary, _, description = inspect.cleandoc(route.handler.__doc__ or "").partition("\n\n")
    operation = {
        "operationId": route.handler.__name__,
        "tags": [route.tag],
        "summary": summary,
        "description": description.replace("\n", " "),
        "security": _security(takes),
        "parameters": _parameters(takes, schema_of, components),
        "responses": {str(route.status): _success(route, schema_of), **_refusals(route, schema_of(Problem))},
    }
    if "body" in takes:
        required = bool(components[takes["body"].__name__]["required"])
        operation["requestBody"] = {"required": required, "content": _json(schema_of(takes["body"]))}
    return operation


def _security(takes: dict[str, Any]) -> list[Schema]:
    if "caller" not in takes:
        return []
    return [{"token": []}, {"cookie": []}, *([] if takes["caller"] is Caller else [{}])]


def _parameters(takes: dict[str, Any], schema_of: Callable[[Any], Schema], components: Schema) -> list[Schema]:
    in_path = [
        {"name": name, "in": "path", "required": True, "description": _IN_THE_PATH[name], "schema": schema_of(kind)}
        for name, kind in takes.items()
        if name not in _NOT_IN_THE_PATH
    ]
    query = components[takes["query"].__name__]["properties"] if "query" in takes else {}
    # A query has no null: the parameter is there or it is not.
    return in_path + [
        {"name": name, "in": "query", "schema": schema.get("anyOf", [schema])[0]} for name, schema in query.items()
    ]


def _success(route: Route, schema_of: Callable[[Any], Schema]) -> Schema:
    gives = route.handler.__annotations__["return"]
    reply: Schema = {"description": HTTPStatus(route.status).phrase}
    if gives is not None:
        reply["content"] = _json(schema_of(gives))
    if route.status == HTTPStatus.FOUND:
        reply["headers"] = {"Location": {"required": True, "schema": {"type": "string"}}}
    return reply


def _refusals(route: Route, problem: Schema) -> Schema:
    takes, writes = route.takes, route.method != "GET"
    in_path = [name for name in takes if name not in _NOT_IN_THE_PATH]
    implied = {
        BadRequestError: writes or "query" in takes or date in takes.values(),
        UnauthenticatedError: "caller" in takes,
        ForeignOriginError: writes and "caller" in takes,
        NotFoundError: in_path,
        TooLargeError: writes,
        UnavailableError: True,
    }
    codes: dict[int, list[str]] = {}
    for error, (status, code) in KINDS.items():
        if implied.get(error) or error in route.refuses:
            codes.setdefault(status, []).append(f"`{code}`")
    replies: Schema = {}
    for status, names in codes.items():
        replies[str(status)] = {"description": ", ".join(names), "content": {PROBLEM_JSON: {"schema": problem}}}
        if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
            replies[str(status)]["headers"] = {"Retry-After": {"required": True, "schema": {"type": "integer"}}}
    return replies


def _json(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}
