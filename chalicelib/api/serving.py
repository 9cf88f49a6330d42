"""Puts the routes on a Chalice app, with what every reply has: headers, problems and a line in the log."""

import logging
import time
from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from chalice.app import Chalice, Response

from chalicelib import logs
from chalicelib.api.call import Call
from chalicelib.api.routing import Route
from chalicelib.store.errors import UnavailableError
from chalicelib.wiring import Wiring

# Any origin may call with a bearer token. `*` without Allow-Credentials keeps cookies out of it.
EVERY_REPLY = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Retry-After, Server-Time",
    "Cache-Control": "no-store",
}
_PREFLIGHT = {
    **EVERY_REPLY,
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Max-Age": "86400",
}
_encode = msgspec.json.Encoder().encode


def mount(app: Chalice, routes: Iterable[Route], wiring: Wiring) -> None:
    def preflight(**_: str) -> Response:
        return Response("", dict(_PREFLIGHT), 204)

    for route in routes:
        if route.path not in app.routes:
            app.route(route.path, methods=["OPTIONS"], content_types=["*/*"])(preflight)
        app.route(route.path, methods=[route.method], content_types=["*/*"])(_view(app, route, wiring))


def _view(app: Chalice, route: Route, wiring: Wiring) -> Callable[..., Response]:
    def view(**_: str) -> Response:
        began = time.perf_counter()
        request = app.current_request
        assert request is not None
        headers: dict[str, Any] = {**EVERY_REPLY, "Content-Type": "application/json"}
        # The route's pattern, not the path: nothing that a caller typed reaches the log.
        line: dict[str, Any] = {"method": route.method, "route": route.path, "id": request.context.get("requestId")}
        unexpected = None
        try:
            call = Call(request, wiring.services)
            headers["Server-Time"] = _encode(call.house.now())[1:-1].decode()
            result = route.answer(call)
            status, body = route.status, "" if result is None and route.status != 200 else _encode(result).decode()
            headers.update(call.headers)
        except Exception as error:  # noqa: BLE001 (Chalice's own handler would log the message)
            from chalicelib.api.problems import UNEXPECTED, problem_of  # It needs both games' views.

            problem, extra = problem_of(error)
            status, body = problem.status, _encode(problem).decode()
            headers.update(extra)
            line["code"] = problem.code
            if isinstance(error, UnavailableError):
                line["cause"] = str(error)
            unexpected = error if status == UNEXPECTED.status else None
        line.update(status=status, ms=round((time.perf_counter() - began) * 1000, 1))
        if unexpected is not None:
            logs.failure("request", unexpected, **line)
        else:
            logs.event("request", logging.ERROR if "cause" in line else logging.INFO, **line)
        return Response(body, headers, status)

    view.__name__ = route.place.partition(".")[2]
    return view
