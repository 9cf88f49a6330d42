"""uvicorn's two protocols, with bounds on what a client may send, leave unread and hold open."""

import asyncio
from collections.abc import Sequence
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from chalicelib import addresses
from chalicelib.per_minute import PerMinute
from deathroll.server.address import Network, is_among

MOST_FROM_ONE_ADDRESS = 1000
"""64 phones behind one router hold 640, with a browser's six connections and four sockets each."""
PATIENCE_SECONDS = 120
LONGEST_HEAD = 64 * 1024
LONGEST_REQUEST = 10 * 1024 * 1024
"""As on API Gateway. Up to here a refused body is read and thrown away, so that the refusal arrives."""
SOCKET_BYTES_A_MINUTE = 8 * 1024


class Peers:
    """Each address's open connections. Those from the `exempt` networks are not counted."""

    def __init__(self, exempt: Sequence[Network]) -> None:
        self._exempt = exempt
        self._open: dict[str, set[asyncio.Transport]] = {}

    def admit(self, transport: asyncio.Transport) -> bool:
        if is_among(peer := _peer_of(transport), self._exempt):
            return True
        held = self._open.setdefault(addresses.identity(peer), set())
        held.add(transport)
        return len(held) <= MOST_FROM_ONE_ADDRESS

    def forget(self, transport: asyncio.Transport) -> None:
        client = addresses.identity(_peer_of(transport))
        self._open.get(client, set()).discard(transport)
        if not self._open.get(client):
            self._open.pop(client, None)


class _Bounded(asyncio.Protocol):
    """Bounds end in `abort`, because `close` waits for ever for a client that does not read."""

    transport: asyncio.Transport
    _deadline: asyncio.TimerHandle | None = None

    def __init__(self, peers: Peers, **for_uvicorn: Any) -> None:
        super().__init__(**for_uvicorn)
        self._peers = peers

    def connection_lost(self, exc: Exception | None) -> None:
        self._peers.forget(self.transport)
        self._clear_deadline()
        super().connection_lost(exc)

    def _set_deadline(self) -> None:
        self._clear_deadline()
        self._deadline = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self.transport.abort)

    def _clear_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()


class Http(_Bounded, H11Protocol):
    """The deadline runs from a request's first byte, and again from its reply. Further bytes do not put it off."""

    _received = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._set_deadline()
        if not self._peers.admit(transport):
            transport.abort()

    def data_received(self, data: bytes) -> None:
        if not self._received:
            self._set_deadline()
        self._received += len(data)
        super().data_received(data)
        # uvicorn reads on after each reply, however many pipelined requests are waiting.
        if self._received > LONGEST_REQUEST or len(self.conn.trailing_data[0]) > 2 * LONGEST_HEAD:
            self.transport.abort()

    def on_response_complete(self) -> None:
        self._received = 0
        self._set_deadline()
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        if self.transport.get_write_buffer_size():  # The socket would never hear that its client is not reading.
            self.transport.abort()
        else:
            self._clear_deadline()
            super().handle_websocket_upgrade(event)


class WebSocket(_Bounded, WebSocketsSansIOProtocol):
    """The deadline runs while any byte waits to be sent."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(0)
        self._received = PerMinute()

    def data_received(self, data: bytes) -> None:
        # By the byte, since the app never sees pings, pongs or the fragments of a message.
        if self.handshake_initiated and self._received.spend("bytes", SOCKET_BYTES_A_MINUTE, len(data)):
            self.transport.abort()
        else:
            super().data_received(data)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._set_deadline()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._clear_deadline()


def _peer_of(transport: asyncio.Transport) -> str:
    return str((transport.get_extra_info("peername") or ("",))[0])
