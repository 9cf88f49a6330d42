"""HTTP/1.1 on the loopback address: bytes in, a Request to the tavern, its Reply out."""

import errno
import logging
import os
import re
import socket
import socketserver
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from email import errors
from http.server import BaseHTTPRequestHandler
from typing import Any

from tavern.errors import CommandError
from tavern.headers import SECURITY_HEADERS
from tavern.local.messages import Reply, Request, problem
from tavern.problems import TOO_LARGE

HOST = "127.0.0.1"
MAX_BODY = 64 * 1024
"""What is read at all. The app applies the API's own, lower limit."""
_LINGER_SECONDS = 2
_MAX_LINE = 1024
# Python reads the headers as a mail, and finds fault with a multipart one for the body that it was not given.
_ABOUT_THE_BODY = (
    errors.InvalidMultipartContentTransferEncodingDefect,
    errors.MultipartInvariantViolationDefect,
    errors.NoBoundaryInMultipartDefect,
    errors.StartBoundaryNotFoundDefect,
)

log = logging.getLogger(__name__)


class Listener(socketserver.ThreadingTCPServer):
    allow_reuse_address = os.name != "nt"  # On Windows it would let two servers share a port.
    daemon_threads = True
    request_queue_size = 512  # With the default of 5, a burst of players waits for seconds.
    respond: Callable[[Request], Reply]

    def __init__(self, port: int) -> None:
        self._connections: set[socket.socket] = set()
        try:
            super().__init__((HOST, port), _Connection)
        except OSError as error:
            why = "is taken" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
            raise CommandError(f"Port {port} {why}. Choose another with --port.") from error
        self.origin = f"http://{HOST}:{self.server_address[1]}"

    def start(self, respond: Callable[[Request], Reply]) -> None:
        self.respond = respond
        threading.Thread(target=self.serve_forever, args=(0.05,), name="listener", daemon=True).start()

    def stop(self) -> None:
        self.shutdown()
        for connection in self._connections.copy():  # Or kept-alive connections would outlive the server.
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def process_request(self, request: Any, client_address: Any) -> None:
        self._connections.add(request)
        super().process_request(request, client_address)

    def close_request(self, request: Any) -> None:
        self._connections.discard(request)
        super().close_request(request)


class _Unreadable(Exception):
    def __init__(self, status: int, detail: str) -> None:
        self.status, self.detail = status, detail


class _Connection(BaseHTTPRequestHandler):
    server: Listener
    protocol_version = "HTTP/1.1"
    default_request_version = "HTTP/1.0"  # So that even a garbled request line is answered with a status line.
    disable_nagle_algorithm = True  # With it, every kept-alive request waits 40 ms.
    timeout = 120

    def handle(self) -> None:
        with suppress(OSError):  # The caller hung up.
            super().handle()

    def _answer(self) -> None:
        try:
            request = Request("GET" if self.command == "HEAD" else self.command, self.path, self._head(), self._body())
        except _Unreadable as error:
            self.send_error(error.status, error.detail)
            return
        try:
            reply = self.server.respond(request)
        except Exception:
            log.exception("Failed to answer %r", request.path)
            reply = problem(500, "server_error", "The local server failed. Its terminal says why.")
        self._send(reply)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = _answer  # noqa: N815

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:  # noqa: ARG002
        """Refuses a request whose end cannot be found, and with it the rest of the connection."""
        status = {501: 405, 505: 400}.get(code, code)  # An unknown method or version is the caller's mistake.
        name = {405: "method_not_allowed", 413: "too_large", 414: "too_large", 431: "too_large"}.get(status)
        reply = problem(status, name or "bad_request", (message or "The request is too long.")[:200])
        self.close_connection = True
        self._send(reply)
        # Closing on unread bytes resets the connection, and the caller would never see the refusal.
        self.connection.shutdown(socket.SHUT_WR)
        self.connection.settimeout(_LINGER_SECONDS)
        deadline = time.monotonic() + _LINGER_SECONDS
        while self.connection.recv(MAX_BODY) and time.monotonic() < deadline:
            pass

    def log_message(self, format: str, *args: Any) -> None:  # noqa: A002
        """Says nothing: an address can hold a sign-in code."""

    def version_string(self) -> str:
        return "deathroll"

    def _send(self, reply: Reply) -> None:
        self.send_response(reply.status)
        own = {name.lower() for name, _ in reply.headers}
        for name, value in reply.headers + [pair for pair in SECURITY_HEADERS.items() if pair[0].lower() not in own]:
            self.send_header(name, value)
        if self.close_connection:  # Unless told, a caller may send its next request into the closing connection.
            self.send_header("Connection", "close")
        has_body = reply.status not in (204, 304)
        if has_body:
            self.send_header("Content-Length", str(len(reply.body)))
        self.end_headers()
        if has_body and self.command != "HEAD":
            self.wfile.write(reply.body)

    def _head(self) -> dict[str, str]:
        garbled = any(not isinstance(defect, _ABOUT_THE_BODY) for defect in self.headers.defects)
        if garbled or not self.path.startswith("/"):
            raise _Unreadable(400, "The request's address or headers are malformed.")
        return {
            name: ("; " if name == "cookie" else ", ").join(value.strip() for value in self.headers.get_all(name, []))
            for name in {name.lower() for name in self.headers}
        }

    def _body(self) -> bytes:
        lengths, codings = (self.headers.get_all(name, []) for name in ("Content-Length", "Transfer-Encoding"))
        if codings:
            if lengths or [coding.strip().lower() for coding in codings] != ["chunked"]:
                raise _Unreadable(400, "Send either Content-Length or Transfer-Encoding: chunked.")
            return self._chunks()
        if not lengths:
            return b""
        if len(lengths) > 1 or not re.fullmatch(r"[0-9]{1,20}", lengths[0].strip()):
            raise _Unreadable(400, "Content-Length must be one whole number.")
        return self._read(int(lengths[0]), room=MAX_BODY)

    def _chunks(self) -> bytes:
        body = bytearray()
        while match := re.fullmatch(rb"([0-9a-fA-F]{1,16})(;.*)?\r\n", self.rfile.readline(_MAX_LINE)):
            chunk = self._read(int(match[1], 16), room=MAX_BODY - len(body))
            if self.rfile.readline(_MAX_LINE) != b"\r\n":
                break
            if not chunk:
                return bytes(body)
            body += chunk
        raise _Unreadable(400, "The chunked body is malformed, or has trailers.")

    def _read(self, size: int, room: int) -> bytes:
        if size > room:
            raise _Unreadable(TOO_LARGE.status, TOO_LARGE.detail)
        data = self.rfile.read(size)
        if len(data) < size:
            raise _Unreadable(400, "The body ended before its stated length.")
        return data
