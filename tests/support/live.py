"""A table's socket on a local server, opened on loopback, and what to wait for on it."""

import json
import socket
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.client import TIMEOUT


def listen(table, sock=None, **options):
    sock = sock or socket.create_connection(("127.0.0.1", urlsplit(table["live"]).port), TIMEOUT)
    sock.settimeout(None)
    return connect(table["live"], sock=sock, open_timeout=TIMEOUT, close_timeout=1, **options)


def hear(websocket, wanted):
    """The first message for which `wanted` holds."""
    while not wanted(message := json.loads(websocket.recv(TIMEOUT))):
        pass
    return message


def connected(wanted):
    return lambda message: [seat["connected"] for seat in message.get("seats", [])] == wanted


def ping(websocket):
    websocket.send("ping")
    return hear(websocket, lambda message: "status" not in message)


def until_closed(websocket):
    with pytest.raises(ConnectionClosed):
        hear(websocket, lambda _: False)
