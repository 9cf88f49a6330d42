"""Gives the handlers their context: the deployed stage's, unless a local server or a test has supplied another."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from chalicelib import logs
from chalicelib.environment import from_environment
from chalicelib.services.common.context import Context

_supplied: ContextVar[Context | None] = ContextVar("context", default=None)


def context() -> Context:
    return _supplied.get() or deployed_context()


@contextmanager
def using(supplied: Context) -> Iterator[None]:
    """Handlers called inside this, on this thread, get `supplied`."""
    token = _supplied.set(supplied)
    try:
        yield
    finally:
        _supplied.reset(token)


@cache
def deployed_context() -> Context:
    """Made at a function's first request, not at import: `chalice deploy` imports app.py too."""
    logs.to_stdout()
    return from_environment()
