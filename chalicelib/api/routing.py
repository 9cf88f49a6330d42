"""A route is a function whose annotations say what it takes and gives. They drive both parsing and OpenAPI.

call: Call               the request and the services
caller: Caller           needs a token; `Caller | None` takes one if there is one
body, query: a Struct    parsed and checked
anything else            a parameter of the path
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from importlib import import_module
from typing import Any, TypeVar
from urllib.parse import unquote

from msgspec import Struct

from chalicelib.accounts.tokens import Caller
from chalicelib.api.call import Call
from chalicelib.api.parsing import check_size, parse_body, parse_query, parse_value
from chalicelib.play.errors import BadRequestError, NotFoundError, UnauthenticatedError

Handler = TypeVar("Handler", bound=Callable[..., Any])


class NoFields(Struct):
    pass


@dataclass(frozen=True)
class Route:
    """`place` is the handler's module in this package, and its name."""

    tag: str
    method: str
    path: str
    place: str
    status: int = 200

    @cached_property
    def handler(self) -> Callable[..., Any]:
        module, name = self.place.split(".")
        handler: Callable[..., Any] = getattr(import_module(f"{__package__}.{module}"), name)
        return handler

    @cached_property
    def takes(self) -> dict[str, Any]:
        return {name: kind for name, kind in self.handler.__annotations__.items() if name != "return"}

    @property
    def refuses(self) -> tuple[type[Exception], ...]:
        return getattr(self.handler, "refuses", ())

    def answer(self, call: Call) -> Any:
        raw = call.request.raw_body
        body = raw.encode() if isinstance(raw, str) else raw
        check_size(body)
        arguments = {name: _argument(call, name, kind, body) for name, kind in self.takes.items()}
        if "body" not in self.takes and self.method != "GET":
            parse_body(body, NoFields)
        return self.handler(**arguments)


def section(tag: str, *routes: tuple[str, str, str] | tuple[str, str, str, int]) -> list[Route]:
    return [Route(tag, *route) for route in routes]


def refuses(*errors: type[Exception]) -> Callable[[Handler], Handler]:
    """Names, for OpenAPI, the errors that a handler's arguments do not already imply."""

    def mark(handler: Handler) -> Handler:
        vars(handler)["refuses"] = errors
        return handler

    return mark


def _argument(call: Call, name: str, kind: Any, body: bytes) -> Any:
    if name == "call":
        return call
    if name == "caller":
        caller = call.caller()
        if caller is None and kind is Caller:
            raise UnauthenticatedError("This needs a token. POST /api/visitors gives one.")
        return caller
    if name == "body":
        return parse_body(body, kind)
    if name == "query":
        return parse_query(call.request.query_params, kind)
    value = unquote((call.request.uri_params or {})[name])
    try:
        return value if kind is str else parse_value(name, value, kind)
    except BadRequestError as error:
        if kind is date:  # A mistyped date is a mistake. Any other word names something that is not there.
            raise
        raise NotFoundError(f"There is no such {name}. {error}") from None
