"""What to wait for on a table's socket."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.live import hear


def connected(wanted):
    return lambda message: [seat["connected"] for seat in message.get("seats", [])] == wanted


def ping(websocket):
    websocket.send("ping")
    return hear(websocket, lambda message: "status" not in message)


def until_closed(websocket):
    with pytest.raises(ConnectionClosed):
        hear(websocket, lambda _: False)
