"""The tables' sockets on the local server."""

import socket
from contextlib import ExitStack
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus

from chalicelib.db.tables import TableItem
from deathroll.server import rate_limit, sockets
from deathroll.server.server import LocalServer
from tests.support.client import TIMEOUT, Client, serving
from tests.support.live import connected, hear, listen, ping, until_closed


def seat_two(url):
    """The host, the guest, and the table as each of them sees it."""
    ann, bob = Client(url), Client(url)
    for client in (ann, bob):
        client.post("/session")
    path = "/tables/" + ann.post("/tables", game="deuces", name="Ann")["id"]
    bobs = bob.post(f"{path}/join", name="Bob")
    return ann, bob, path, ann.get(path), bobs


def test_a_move_is_pushed_as_that_caller_would_get_it(server):
    ann, bob, path, _, bobs = seat_two(server.url)
    with listen(bobs) as websocket:
        version = ann.post(f"{path}/start")["version"]
        pushed = hear(websocket, lambda message: message["version"] == version)
        del pushed["server_time"]
        assert pushed.pop("since") == bobs["version"]
        assert pushed == bob.get(f"{path}?since={bobs['version']}")
        assert ping(websocket) == {"id": bobs["id"], "version": version}


def test_seats_show_who_comes_and_goes(server):
    *_, anns, bobs = seat_two(server.url)
    with listen(anns) as websocket:
        with listen(bobs) as gone:
            hear(websocket, connected([True, True]))
            gone.socket.shutdown(socket.SHUT_RDWR)
        hear(websocket, connected([True, False]))


def test_only_a_good_ticket_from_the_site_s_own_page_or_a_program_gets_in(server):
    *_, table = seat_two(server.url)
    for origin in (None, server.url, server.url.replace("127.0.0.1", "localhost")):
        with listen(table, origin=origin):
            pass
    refused = [(table, origin) for origin in ("http://other.example", "http://localhost:1", "null", "http://[")]
    refused += [({"live": table["live"].partition("?")[0] + end}, None) for end in ("", "?ticket=x", "/more")]
    for address, origin in refused:
        with pytest.raises(InvalidStatus, match="403"), listen(address, origin=origin):
            pass


def test_the_page_may_connect_to_the_socket_s_address(server, client):
    policy = client.send("GET", "/").headers["Content-Security-Policy"]
    assert f"connect-src 'self' ws://{urlsplit(server.url).netloc};" in policy


def test_a_client_that_takes_nothing_delays_no_move_and_later_skips_to_the_present(server):
    ann, _, path, anns, bobs = seat_two(server.url)
    stuck = socket.socket()
    stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stuck.connect(("127.0.0.1", urlsplit(server.url).port))
    with listen(bobs, sock=stuck, max_queue=1) as behind:
        (watcher,) = server.store.get(TableItem.key(bobs["id"])).watchers
        with listen(anns) as websocket:
            server.context.sockets.send({watcher.connection: "x" * 250_000})
            version = ann.post(f"{path}/start")["version"]
            hear(websocket, lambda message: message["version"] == version)
            for _ in range(50):
                server.context.sockets.send({watcher.connection: "x" * 200_000})
            server.context.sockets.send({watcher.connection: "the present"})
            ping(websocket)  # The server has queued them all by now.
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**20)
        assert len(list(iter(lambda: behind.recv(TIMEOUT), "the present"))) < 50


def test_a_player_s_fifth_socket_closes_their_first(server):
    *_, table = seat_two(server.url)
    with ExitStack() as stack:
        first, *others = [stack.enter_context(listen(table)) for _ in range(5)]
        until_closed(first)
        assert [ping(each)["id"] for each in others] == [table["id"]] * 4


def test_a_socket_is_closed_when_it_has_had_its_time(server, monkeypatch):
    *_, anns, bobs = seat_two(server.url)
    with listen(anns) as lasting:
        ping(lasting)  # Once it answers, its own time is set.
        monkeypatch.setattr(sockets, "SOCKET_LIFE", timedelta(seconds=0.1))
        with listen(bobs) as short:
            until_closed(short)
            hear(lasting, connected([True, True]))
            hear(lasting, connected([True, False]))


def test_pings_count_against_the_rate_limit(monkeypatch):
    with LocalServer(None, host="0.0.0.0") as server:
        *_, table = seat_two(server.url)
        with listen(table) as websocket:
            monkeypatch.setitem(rate_limit.LIMITS, "/api/", 8)  # Seating took five, and the handshake one.
            for _ in range(2):
                ping(websocket)
            websocket.send("ping")
            until_closed(websocket)
        with pytest.raises(InvalidStatus, match="403"), listen(table):
            pass


def test_stopping_the_server_closes_its_sockets_and_frees_their_places(tmp_path):
    with serving(tmp_path) as server:
        ann, _, path, anns, _ = seat_two(server.url)
        with listen(anns) as websocket:
            server.terminate()
            until_closed(websocket)
        assert server.wait() == 0
    with serving(tmp_path) as server:
        ann.url = server.url
        assert connected([False, False])(ann.get(path))
