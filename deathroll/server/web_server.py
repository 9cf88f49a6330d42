"""Runs uvicorn on a thread."""

import socket
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from email.utils import formatdate
from functools import partial
from typing import Any, cast

import uvicorn
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deathroll.server.connections import LONGEST_HEAD, PATIENCE_SECONDS, Http, Peers, WebSocket

LONGEST_SOCKET_MESSAGE = 1024
_SPELLINGS = {b"etag": b"ETag", b"www-authenticate": b"WWW-Authenticate"}


def _with_headers(app: ASGIApp, headers: Mapping[str, str]) -> ASGIApp:
    """Adds `headers` and the date to every reply. Names get their usual capitals, which some callers look for."""
    added = [(name.encode(), value.encode()) for name, value in headers.items()]

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = [(_SPELLINGS.get(name, name.title()), value) for name, value in message["headers"]]
                message["headers"] = [*own, *added, (b"Date", formatdate(usegmt=True).encode())]
            await send(message)

        await app(scope, receive, send_with_headers)

    return wrapped


def _with_one_leading_slash(app: ASGIApp) -> ASGIApp:
    """A program that adds `/api` to an address ending in `/` asks for `//api`."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["raw_path"].startswith(b"//"):
            scope["path"], scope["raw_path"] = "/" + scope["path"].lstrip("/"), b"/" + scope["raw_path"].lstrip(b"/")
        await app(scope, receive, send)

    return wrapped


@contextmanager
def running(app: ASGIApp, listener: socket.socket, headers: Mapping[str, str], peers: Peers) -> Iterator[None]:
    """The socket is listening already, so callers need not wait for the thread."""
    config = uvicorn.Config(
        _with_headers(_with_one_leading_slash(app), headers),
        loop="asyncio",
        http=cast("Any", partial(Http, peers)),
        ws=cast("Any", partial(WebSocket, peers)),
        ws_max_size=LONGEST_SOCKET_MESSAGE,
        ws_per_message_deflate=False,
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,  # An address can hold a sign-in code or a socket's ticket.
        proxy_headers=False,
        server_header=False,
        date_header=False,
        h11_max_incomplete_event_size=LONGEST_HEAD,
        timeout_keep_alive=PATIENCE_SECONDS,
        timeout_graceful_shutdown=2,
    )
    config.load()
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="uvicorn", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()
