"""The local server as a web server: files, methods, hosts, and requests that are not quite HTTP."""

import gzip
import json
import re
import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest

from deathroll.headers import security_headers
from deathroll.page_files import FOREVER, REVALIDATE
from deathroll.server import connections
from deathroll.server.server import LocalServer
from tests.support.client import DEATHROLL, TIMEOUT, Client, serving

POST = b"POST /api/visitors HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    outside = tmp_path_factory.mktemp("project")
    web = outside / "web"
    (web / "art").mkdir(parents=True)
    for name in ("private.txt", "web/main.js", "web/.hidden", "web/art/red die.svg"):
        (outside / name).write_text(f"This is {name}.")
    (web / "index.html").write_text('<script src="main.js"></script>')
    (web / "link.txt").symlink_to(outside / "private.txt")
    with LocalServer(data=None, web=web) as server:
        yield server


def exchange(server, sent):
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), TIMEOUT) as connection:
        connection.sendall(sent)
        with connection.makefile("rb") as reply:
            return reply.read()


def version_of(client):
    return re.search(r"/v/\w+", client.send("GET", "/").body.decode())[0]


@pytest.mark.parametrize(
    ("path", "body", "kind", "cached"),
    [
        ("/", '<script src="/V/main.js"></script>', "text/html; charset=utf-8", REVALIDATE),
        ("/?sign_in=ok", '<script src="/V/main.js"></script>', "text/html; charset=utf-8", REVALIDATE),
        ("/V/main.js", "This is web/main.js.", "text/javascript; charset=utf-8", FOREVER),
        ("/V/art/red%20die.svg", "This is web/art/red die.svg.", "image/svg+xml", FOREVER),
    ],
)
def test_files_come_with_their_types_and_all_but_the_page_are_cached_for_good(client, path, body, kind, cached):
    version = version_of(client)
    reply = client.send("GET", path.replace("/V", version))
    assert (reply.status, reply.body.decode()) == (200, body.replace("/V", version))
    assert (reply.headers["Content-Type"], reply.headers["Cache-Control"]) == (kind, cached)


@pytest.mark.parametrize("path", ["/", "/missing", "/api/health", "/api/missing", "/fake-discord/style.css"])
def test_every_reply_has_the_security_headers(client, path):
    headers = client.send("GET", path).headers
    wanted = security_headers(client.url.replace("http", "ws"))
    assert {name: headers[name] for name in wanted} == wanted


def test_an_edit_shows_at_the_next_load_and_never_under_the_old_address(tmp_path):
    (tmp_path / "index.html").write_text('<script src="main.js"></script>')
    (tmp_path / "main.js").write_text("old")
    with LocalServer(data=None, web=tmp_path) as server:
        client = Client(server.url)
        old, known = version_of(client), {"If-None-Match": client.send("GET", "/").headers["ETag"]}
        assert client.send("GET", "/", **known).status == 304
        (tmp_path / "main.js").write_text("newer")
        assert client.send("GET", f"{old}/main.js").body == b"old"
        assert client.send("GET", "/", **known).status == 200
        assert client.send("GET", f"{version_of(client)}/main.js").body == b"newer"
        gone = client.send("GET", f"{old}/main.js")
        assert (gone.status, gone.headers["Cache-Control"]) == (404, "no-store")


def test_a_reply_of_the_api_is_compressed_for_whoever_asks(client):
    packed = client.send("GET", "/api/openapi.json", **{"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed.body) == client.send("GET", "/api/openapi.json").body


@pytest.mark.parametrize(
    "path",
    [
        "/../private.txt",
        "/%2e%2e/private.txt",
        "/..%2fprivate.txt",
        "/art/../../private.txt",
        "/..%5cprivate.txt",
        "/%2fprivate.txt",
        "/link.txt",
        "/.hidden",
        "/art",
        "/art/",
        "/main.js%00",
        pytest.param("/" + "a" * 5000, id="long"),
    ],
)
def test_nothing_but_the_files_of_web_is_served(client, path):
    assert [client.send("GET", under + path).status for under in ("", version_of(client))] == [404, 404]


@pytest.mark.parametrize("path", ["/", "/api/boards/all-time", "/missing"])
def test_head_has_the_length_of_get_and_no_body(server, client, path):
    length = len(client.send("GET", path).body)
    head, _, body = exchange(server, f"HEAD {path} HTTP/1.0\r\n\r\n".encode()).partition(b"\r\n\r\n")
    assert f"Content-Length: {length}".encode() in head.split(b"\r\n")
    assert body == b""


@pytest.mark.parametrize(
    ("method", "path", "status", "code"),
    [
        ("GET", "/api", 404, "not_found"),
        ("GET", "/api/", 404, "not_found"),
        ("GET", "/api/runs/a/b/c", 404, "not_found"),
        ("GET", "/api//[", 404, "not_found"),
        ("GET", "/api//host/health", 404, "not_found"),
        ("PUT", "/api/runs", 405, "method_not_allowed"),
        ("POST", "/", 405, "method_not_allowed"),
        ("BREW", "/", 405, "method_not_allowed"),
    ],
)
def test_a_wrong_route_or_method_is_a_problem(client, method, path, status, code):
    reply = client.send(method, path)
    assert (reply.status, json.loads(reply.body)["code"]) == (status, code)


@pytest.mark.parametrize("path", ["//api/health", "///api/health", "//"])
def test_a_base_address_may_end_in_a_slash(server, path):
    assert exchange(server, f"GET {path} HTTP/1.0\r\n\r\n".encode()).startswith(b"HTTP/1.1 200 ")


def test_a_chunked_body_is_read(client):
    client.post("/session")
    reply = client.send("POST", "/api/runs", iter([b'{"mode": ', b'"endless"}']))
    assert reply.status == 201


@pytest.mark.parametrize("kind", ["multipart/form-data; boundary=x", "multipart/mixed", "message/rfc822"])
def test_a_body_is_json_whatever_it_is_called(client, kind):
    client.post("/session")
    assert client.send("POST", "/api/runs", '{"mode": "endless"}', **{"Content-Type": kind}).status == 201


def test_a_huge_body_is_refused_and_the_refusal_arrives(client):
    reply = client.send("POST", "/api/runs", b" " * 200_000)
    assert (reply.status, json.loads(reply.body)["code"]) == (413, "too_large")


@pytest.mark.parametrize(
    "sent",
    [
        b"what is this\r\n\r\n",
        b"GET / HTTP/1.1\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost: localhost\r\nContent-Type: multipart/mixed\r\nno colon\r\n\r\n",
        POST + b"Content-Length: -1\r\n\r\n",
        POST + b"Content-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n{}\r\n",
        POST + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n",
    ],
)
def test_a_malformed_request_gets_one_400(server, sent):
    reply = exchange(server, sent)
    assert reply.startswith(b"HTTP/1.1 400 ")
    assert reply.count(b"HTTP/1.1 ") == 1


@pytest.mark.parametrize("sent", [b"", b"GET / HT", POST + b"Content-Length: 9\r\n\r\n{}"])
def test_a_connection_that_falls_silent_is_dropped_unanswered(server, monkeypatch, caplog, sent):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.3)
    with suppress(ConnectionResetError):
        assert exchange(server, sent) == b""
    assert caplog.records == []


def test_hundreds_of_half_open_connections_do_not_stop_it_answering(tmp_path):
    with_few_files = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *DEATHROLL]
    with serving(tmp_path, command=with_few_files) as server, ExitStack() as stack:
        for sent in [b"", b"GET / HT", POST + b"Content-Length: 9\r\n\r\n{"] * 200:
            connection = socket.create_connection(("127.0.0.1", urlsplit(server.url).port), TIMEOUT)
            stack.enter_context(connection).sendall(sent)
        client = Client(server.url)
        assert client.move(client.sit(), "cash-out")["score"] == 100
        server.terminate()
        assert server.wait(TIMEOUT) == 0


def test_header_names_have_their_usual_capitals(client):
    assert {"Content-Type", "Date", "Server-Time", "WWW-Authenticate"} <= set(client.send("GET", "/api/me").headers)


def test_a_connection_that_will_close_says_so(client):
    assert client.send("GET", "/", Connection="close").headers["Connection"] == "close"
    assert client.send("GET", "/").headers["Connection"] is None


def test_localhost_is_the_same_site(server):
    url = server.url.replace("127.0.0.1", "localhost")
    client = Client(url)
    client.post("/session")
    assert client.send("POST", "/api/runs", '{"mode": "endless"}', Origin=url).status == 201
    assert client.send("POST", "/api/runs", '{"mode": "endless"}', Origin="http://localhost:1").status == 403


def test_a_name_that_only_points_here_is_refused(client):
    assert client.send("GET", "/api/health", Host="dice.example").status == 403
