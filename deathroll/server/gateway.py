"""Calls app.py with the events that API Gateway and the schedule would send."""

import base64
import importlib
import sys
from types import ModuleType

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from chalicelib.services.common.context import Context
from chalicelib.wiring import using
from deathroll.chalice_internals import event_maker, lambda_context, schedule_seconds
from deathroll.deploy.gateway_errors import NO_ROUTE
from deathroll.files import project_folder
from deathroll.server.replies import problem, read_body, wrong_method

PREFIX = "/api"
_SCHEDULED_FIELDS = ("version", "id", "detail-type", "source", "account", "time", "region", "resources", "detail")


def load_app() -> ModuleType:
    """The project's app.py, whatever the current folder holds."""
    if "app" not in sys.modules:
        sys.path.insert(0, str(project_folder()))
    return importlib.import_module("app")


class Gateway:
    """An ASGI app for the HTTP requests under /api. Each runs on a thread, as it would have a Lambda to itself."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._module = load_app()
        self._app = self._module.app
        self._make_event = event_maker(self._app)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        response = await run_in_threadpool(self._respond, request, await read_body(request))
        await response(scope, receive, send)

    def _respond(self, request: Request, body: bytes) -> Response:
        method = "GET" if request.method == "HEAD" else request.method
        path, query = (request.scope[part].decode("latin-1") for part in ("raw_path", "query_string"))
        target = f"{path.removeprefix(PREFIX)}?{query}"
        if target.startswith("//"):  # Chalice would take what follows for a host name.
            return problem(*NO_ROUTE)
        client = request.client.host if request.client else ""
        headers = _joined_headers(request) | {"x-forwarded-for": client}  # In place of whatever the client wrote there.
        try:
            event = self._make_event(method, target, headers, body or None)
        except ValueError:
            return problem(*NO_ROUTE)
        methods = self._app.routes[event["requestContext"]["resourcePath"]]
        if method not in methods:
            return wrong_method(methods)
        event["requestContext"]["identity"]["sourceIp"] = client
        with using(self._context):
            result = self._app(event, lambda_context("api", seconds=29))
        content = base64.b64decode(result["body"]) if result.get("isBase64Encoded") else result["body"]
        response = Response(content, result["statusCode"], result["headers"])
        for name, values in result["multiValueHeaders"].items():
            for value in values:
                response.headers.append(name, value)
        return response

    @property
    def sweep_seconds(self) -> int:
        """How often AWS would run the sweep."""
        return schedule_seconds(self._app, "sweep")

    def sweep(self) -> None:
        event = dict.fromkeys(_SCHEDULED_FIELDS)  # Chalice wants them all, and the sweep reads none.
        with using(self._context):
            self._module.sweep(event, lambda_context("sweep", seconds=self.sweep_seconds))


def _joined_headers(request: Request) -> dict[str, str]:
    return {name: ("; " if name == "cookie" else ", ").join(request.headers.getlist(name)) for name in request.headers}
