"""The one mapping from errors to RFC 9457 problems."""

from http import HTTPStatus
from typing import NamedTuple

from msgspec import UNSET, Struct, UnsetType

from chalicelib.api.call import ForeignOriginError
from chalicelib.api.parsing import TooLargeError
from chalicelib.api.views.runs import RunView, run_view
from chalicelib.api.views.tables import TableView, table_view
from chalicelib.play import errors
from chalicelib.play.sheet import Sheet
from chalicelib.play.tables.sight import Sight
from chalicelib.store.errors import UnavailableError

PROBLEM_JSON = "application/problem+json"
RETRY_SECONDS = 1


class Problem(Struct):
    """`code` is stable. `detail` tells a person what to do. A 409 brings the game as it stands."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    run: RunView | UnsetType = UNSET
    table: TableView | UnsetType = UNSET


class Kind(NamedTuple):
    status: int
    code: str


KINDS: dict[type[Exception], Kind] = {
    errors.BadRequestError: Kind(400, "bad_request"),
    errors.UnauthenticatedError: Kind(401, "unauthenticated"),
    ForeignOriginError: Kind(403, "foreign_origin"),
    errors.NotFoundError: Kind(404, "not_found"),
    errors.DailyPlayedError: Kind(409, "daily_played"),
    errors.NotAllowedError: Kind(409, "illegal_move"),
    errors.StaleVersionError: Kind(409, "stale_version"),
    errors.RunEndedError: Kind(409, "run_ended"),
    TooLargeError: Kind(413, "too_large"),
    errors.OutOfRangeError: Kind(422, "bad_stake"),
    errors.SlowDownError: Kind(429, "slow_down"),
    UnavailableError: Kind(503, "try_again"),
}
UNEXPECTED = Kind(500, "server_error")


def problem_of(error: Exception) -> tuple[Problem, dict[str, str]]:
    """The body, and the headers that go with it."""
    status, code = KINDS.get(type(error), UNEXPECTED)
    problem = Problem("about:blank", HTTPStatus(status).phrase, status, code, "Something broke on our side. Try again.")
    headers = {"Content-Type": PROBLEM_JSON}
    if isinstance(error, errors.RefusalError):
        problem.detail = str(error)
        if isinstance(error.subject, Sheet):
            problem.run = run_view(error.subject)
        elif isinstance(error.subject, Sight):
            problem.table = table_view(error.subject)
    if isinstance(error, errors.UnauthenticatedError):
        headers["WWW-Authenticate"] = "Bearer"
    elif isinstance(error, errors.SlowDownError):
        headers["Retry-After"] = str(error.retry_after)
    elif isinstance(error, UnavailableError):
        problem.detail = "The tavern is too busy to answer. Send the same request again in a moment."
        headers["Retry-After"] = str(RETRY_SECONDS)
    return problem, headers
