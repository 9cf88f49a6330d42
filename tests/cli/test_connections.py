"""What one client may send, leave unread and hold open on the local server."""

import asyncio
import socket
import threading
import time
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus

from chalicelib.db.tables import TableItem
from deathroll.server import connections
from deathroll.server.server import LocalServer
from tests.support.client import TIMEOUT, Client
from tests.support.live import listen, ping

GET = b"GET /api/health HTTP/1.1\r\nHost: localhost\r\n\r\n"
POST = b"POST /api/visitors HTTP/1.1\r\nHost: localhost\r\n"
MASK = bytes(4)


@pytest.fixture(autouse=True)  # So that it outlasts the server, whose timers must not go back.
def skip(monkeypatch):
    """Moves the server's timers on. Once it has answered twice, those that fell due have run."""
    skipped = []
    monkeypatch.setattr(asyncio.BaseEventLoop, "time", lambda _: time.monotonic() + sum(skipped))

    def skip(server, seconds):
        skipped.append(seconds)
        for _ in range(2):
            Client(server.url).get("/health")

    return skip


def dial(server):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    connection.settimeout(TIMEOUT)
    connection.connect(("127.0.0.1", urlsplit(server.address.direct_url).port))
    return connection


def a_table(server):
    client = Client(server.address.direct_url)
    client.post("/session")
    return client.post("/tables", game="deuces")


def handshake(table):
    return (
        f"GET /api/live?{urlsplit(table['live']).query} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
        f"Connection: Upgrade\r\nSec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    ).encode()


def bare_socket(server, table):
    """A WebSocket that reads and answers nothing by itself."""
    connection = dial(server)
    connection.sendall(handshake(table))
    assert connection.recv(2000).startswith(b"HTTP/1.1 101 ")
    return connection


def all_that_comes(connection):
    """Returns when the server has closed it."""
    received = b""
    with suppress(ConnectionResetError):
        while chunk := connection.recv(65536):
            received += chunk
    return received


def assert_cut_off(connection, block):
    with connection, pytest.raises(ConnectionError):
        connection.sendall(block * (30_000_000 // len(block)))


@pytest.mark.parametrize(
    "frame", [b"\x89\xfd" + MASK + bytes(125), b"\x8a\x80" + MASK, b"\x00\x80" + MASK], ids=["ping", "pong", "fragment"]
)
def test_a_flood_of_frames_that_the_app_never_sees_is_cut_off(server, frame):
    connection = bare_socket(server, a_table(server))
    connection.sendall(b"\x01\x80" + MASK)
    assert_cut_off(connection, frame)


def test_a_socket_that_reads_nothing_is_let_go_with_its_bytes(server, skip, monkeypatch):
    stalled, pause = threading.Event(), connections.WebSocket.pause_writing
    monkeypatch.setattr(connections.WebSocket, "pause_writing", lambda self: (pause(self), stalled.set()))
    table = a_table(server)
    with bare_socket(server, table) as connection:
        (watcher,) = server.store.get(TableItem.key(table["id"])).watchers
        server.context.sockets.send({watcher.connection: "x" * 250_000})
        assert stalled.wait(TIMEOUT)
        server.context.sockets.close([watcher.connection])
        skip(server, connections.PATIENCE_SECONDS + 1)
        assert len(all_that_comes(connection)) < 250_000


def test_a_few_pipelined_requests_are_answered_and_a_flood_is_cut_off(server):
    with dial(server) as connection:
        connection.sendall(GET * 3 + GET.replace(b"1.1", b"1.0"))
        assert all_that_comes(connection).count(b"HTTP/1.1 200 ") == 4
    assert_cut_off(dial(server), GET)


def test_an_endless_body_is_cut_off(server):
    connection = dial(server)
    connection.sendall(POST + b"Content-Length: 99999999999\r\n\r\n")
    assert_cut_off(connection, b" ")


@pytest.mark.parametrize("begun", [b"GET /", POST + b"Content-Length: 9\r\n\r\n"])
def test_dribbling_does_not_put_the_deadline_off(server, skip, begun):
    with dial(server) as connection:
        for sent in (begun, b"a"):
            connection.sendall(sent)
            skip(server, 0)
            skip(server, connections.PATIENCE_SECONDS * 0.6)
        connection.setblocking(False)
        assert all_that_comes(connection) == b""


def test_a_connection_in_use_outlives_the_deadline(server, skip):
    with closing(Client(server.url).connect()) as kept:
        for _ in range(3):
            kept.request("GET", "/api/health")
            assert b'"ok"' in kept.getresponse().read()
            skip(server, 0)
            skip(server, connections.PATIENCE_SECONDS * 0.6)


def test_a_socket_outlives_the_limit_for_silent_requests(server, skip):
    table = a_table(server)
    with listen(table) as websocket, closing(Client(server.url).connect()) as silent:
        silent.request("HEAD", "/")
        silent.getresponse().read()
        ping(websocket)
        skip(server, connections.PATIENCE_SECONDS + 1)
        assert all_that_comes(silent.sock) == b""
        assert ping(websocket)["id"] == table["id"]


def test_an_unread_reply_is_given_up(tmp_path, skip):
    (tmp_path / "big.html").write_bytes(bytes(1_000_000))
    with LocalServer(None, web=tmp_path) as server, dial(server) as connection:
        connection.sendall(b"GET /big.html HTTP/1.0\r\n\r\n")
        assert connection.recv(12) == b"HTTP/1.1 200"
        skip(server, 0)  # The deadline is set once the body has been written too.
        skip(server, connections.PATIENCE_SECONDS + 1)
        assert len(all_that_comes(connection)) < 1_000_000


def test_an_address_holds_only_so_many_connections_and_sockets(monkeypatch):
    with LocalServer(None, url="http://localhost", proxies=()) as server, ExitStack() as stack:
        table = a_table(server)
        held = [stack.enter_context(each) for each in (bare_socket(server, table), dial(server))]
        monkeypatch.setattr(connections, "MOST_FROM_ONE_ADDRESS", 2)
        assert all_that_comes(stack.enter_context(dial(server))) == b""
        held[0].shutdown(socket.SHUT_WR)
        all_that_comes(held[0])
        assert Client(server.address.direct_url).get("/health")["status"] == "ok"


def test_behind_a_proxy_each_client_has_that_many(monkeypatch):
    with LocalServer(None, url="http://localhost") as server, ExitStack() as stack:
        table, client = a_table(server), Client(server.address.direct_url)
        monkeypatch.setattr(connections, "MOST_FROM_ONE_ADDRESS", 1)
        first, second, third = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in range(3))
        for each in (first, second):
            stack.enter_context(listen(table, dial(server), additional_headers=each))
        with pytest.raises(InvalidStatus, match="403"), listen(table, dial(server), additional_headers=first):
            pass
        statuses = [client.send("GET", "/api/health", **each).status for each in (first, third, third)]
        assert statuses == [429, 200, 200]
