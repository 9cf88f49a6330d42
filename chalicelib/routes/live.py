"""The three events of a table's socket. docs/live.md is the contract."""

from chalicelib.per_minute import PerMinute
from chalicelib.services.tables import pushing, watching
from chalicelib.wiring import context

PINGS_A_MINUTE = 60

# Each Lambda counts for itself, which costs no write. A flood keeps the same ones warm.
_pings = PerMinute()


def connect(connection: str, ticket: str) -> bool:
    """Returns whether the socket is accepted."""
    return watching.connect(context(), connection, ticket)


def receive(connection: str) -> None:
    """Any text from a client is a ping, and is answered with the table's version. A flood or a stray is closed."""
    if (sockets := context().sockets) is None:
        return
    if not _pings.spend(connection, PINGS_A_MINUTE) and (item := watching.watched_by(context(), connection)):
        sockets.send({connection: pushing.short_message(item)})
    else:
        sockets.close([connection])


def disconnect(connection: str) -> None:
    watching.disconnect(context(), connection)
