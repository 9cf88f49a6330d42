"""A route is a function whose annotations say what it takes and gives. They drive both parsing and OpenAPI.

call: Call               the request and the services
caller: Caller           needs a token; `Caller | None` takes one if there is one
body, query: a Struct    parsed and checked
anything else            a parameter of the path
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote

from msgspec import Struct

from chalicelib.accounts.tokens import Caller
from chalicelib.api.call import Call
from chalicelib.api.parsing import check_size, parse_body, parse_query, parse_value
from chalicelib.play.errors import BadRequestError, NotFoundError, UnauthenticatedError

Handler = TypeVar("Handler", bound=Callable[..., Any])


class NoFields(Struct):
    pass


class Route(NamedTuple):
    """`refuses` lists the errors that its arguments do not already imply."""

    method: str
    path: str
    handler: Callable[..., Any]
    tag: str
    status: int
    refuses: tuple[type[Exception], ...]

    @property
    def takes(self) -> dict[str, Any]:
        return {name: kind for name, kind in self.handler.__annotations__.items() if name != "return"}

    def answer(self, call: Call) -> Any:
        raw = call.request.raw_body
        body = raw.encode() if isinstance(raw, str) else raw
        check_size(body)
        takes = self.takes
        arguments = {name: _argument(call, name, kind, body) for name, kind in takes.items()}
        if "body" not in takes and self.method != "GET":
            parse_body(body, NoFields)
        return self.handler(**arguments)


class Routes:
    """Like a Chalice blueprint, but not bound to one app: the local server and the tests make several."""

    def __init__(self, tag: str) -> None:
        self._tag = tag
        self._routes: list[Route] = []

    def __iter__(self) -> Iterator[Route]:
        return iter(self._routes)

    def __call__(
        self, method: str, path: str, status: int = 200, refuses: tuple[type[Exception], ...] = ()
    ) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self._routes.append(Route(method, path, handler, self._tag, status, refuses))
            return handler

        return add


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
        if name == "day":
            raise
        raise NotFoundError(f"There is no such {name}. {error}") from None
