"""What app.py runs on under `chalice local`: no AWS, and a data folder that outlasts Chalice's reloads."""

import atexit
import logging
import os
import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from chalice.app import Chalice, Request, Response
from msgspec import to_builtins

from chalicelib import logs
from chalicelib.routes.problems import PROBLEM_JSON, new_problem
from chalicelib.services.common.context import Context
from chalicelib.services.common.keys import Keys
from chalicelib.wiring import using
from deathroll.errors import CommandError
from deathroll.files import DEFAULT_DATA

_opening = threading.Lock()  # A folder opens once, and Chalice's server has a thread for each request.


def install(app: Chalice) -> None:
    """The folder opens at the first request, so Chalice's other commands leave it alone."""
    app.register_middleware(_use_data_folder, "http")


def _use_data_folder(request: Request, get_response: Callable[[Request], Response]) -> Response:
    try:
        with _opening:
            context = _open()
    except CommandError as error:
        logs.event("request", logging.ERROR, cause=str(error))
        return Response(to_builtins(new_problem(503, "try_again", str(error))), {"Content-Type": PROBLEM_JSON}, 503)
    with using(context):
        return get_response(request)


@cache
def _open() -> Context:
    from deathroll.server.folder import DataFolder

    logs.to_stdout()
    folder = DataFolder(Path(os.getenv("DEATHROLL_DATA") or DEFAULT_DATA / "chalice-local"))
    until_exit = ExitStack()
    secret, store = until_exit.enter_context(folder.serve())
    atexit.register(until_exit.close)
    return Context(store, Keys(secret), shared=False)
