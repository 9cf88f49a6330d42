"""The tables' sockets: opening and closing one, and pushing each change. docs/live.md is the contract."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec

from chalicelib import logs
from chalicelib.per_minute import PerMinute
from chalicelib.routes.views.tables import table_view
from chalicelib.services.tables import changes, watching
from chalicelib.services.tables.changes import Change
from chalicelib.services.tables.table_state import TableState
from chalicelib.wiring import context

T = TypeVar("T")

LONGEST_MESSAGE = 32_000  # One of API Gateway's frames, which is also what it bills as one message.
PINGS_A_MINUTE = 60

# Each Lambda counts for itself, which costs no write. A flood keeps the same ones warm.
_pings = PerMinute()


def connect(connection: str, ticket: str) -> bool:
    """Returns whether the socket is accepted."""
    with _pushing():
        lost = watching.connect(context(), connection, ticket)
        if lost and (sockets := context().sockets):
            sockets.close(lost)
    return lost is not None


def receive(connection: str) -> None:
    """Any text from a client is a ping, and is answered with the table's version. A flood or a stray is closed."""
    if (sockets := context().sockets) is None:
        return
    if not _pings.spend(connection, PINGS_A_MINUTE) and (item := watching.watched_by(context(), connection)):
        sockets.send({connection: _short_message(item.id, item.version)})
    else:
        sockets.close([connection])


def disconnect(connection: str) -> None:
    with _pushing():
        watching.disconnect(context(), connection)


def push_table_changes(event: Any, get_response: Callable[[Any], T]) -> T:
    """Middleware."""
    with _pushing():
        return get_response(event)


@contextmanager
def _pushing() -> Iterator[None]:
    with changes.collecting() as stored:
        yield
        for change in stored:  # Dropping a dead socket is a change too, and joins the list.
            try:
                _push(change)
            except Exception as error:  # noqa: BLE001 (the move is stored, and must not fail because a push did)
                logs.failure("push_failed", error)


def _push(change: Change) -> None:
    if (sockets := context().sockets) is None:
        return
    messages: dict[str, str] = {}
    for state, connections in watching.states_to_push(context(), change):
        messages |= dict.fromkeys(connections, _message(state, change.since))
    watching.drop_dead(context(), change.table.item, sockets.send(messages))


def _message(state: TableState, since: int) -> str:
    fields = msgspec.to_builtins(table_view(state)) | {"since": since, "server_time": context().now()}
    whole = msgspec.json.encode(fields)
    return whole.decode() if len(whole) <= LONGEST_MESSAGE else _short_message(state.id, state.version)


def _short_message(table_id: str, version: int) -> str:
    return msgspec.json.encode({"id": table_id, "version": version}).decode()
