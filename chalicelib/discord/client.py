"""Requests to Discord's HTTP API. No error from here holds an address, since a webhook's has its token in it."""

from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Literal, TypeVar

import msgspec
import urllib3

from chalicelib import tls

T = TypeVar("T")

API = "/api/v10"
DISCORD_URL = "https://discord.com"
TIMEOUT_SECONDS = 4.0
AS_JSON = {"Content-Type": "application/json"}


@dataclass(frozen=True)
class DiscordApp:
    """A Discord application. `fake` marks the local server's own, where a player types any name.

    `public_key` is in hex, and turns on interactions.
    """

    client_id: str
    client_secret: str = field(repr=False)
    url: str = DISCORD_URL
    fake: bool = False
    public_key: str | None = None


class DiscordError(Exception):
    """`outcome` is what the player is told, and `status` is Discord's if it answered. The message is safe to log."""

    def __init__(
        self, outcome: Literal["expired", "busy", "unavailable"], cause: str, status: int | None = None
    ) -> None:
        super().__init__(cause)
        self.outcome, self.status = outcome, status


class Client:
    def __init__(self, app: DiscordApp, site_url: str, timeout: float = TIMEOUT_SECONDS) -> None:
        self.app = app
        self.url = app.url.rstrip("/")
        self._user_agent = f"DiscordBot ({site_url}, 1)"
        self._timeout = urllib3.Timeout(total=timeout)

    def request(
        self, method: str, path: str, headers: dict[str, str], body: str | bytes | None = None
    ) -> urllib3.BaseHTTPResponse:
        headers = {**headers, "User-Agent": self._user_agent, "Connection": "close"}
        http = urllib3.PoolManager(ssl_context=tls.shared_context(), timeout=self._timeout, retries=False)
        try:
            return http.request(method, self.url + path, body=body, headers=headers, redirect=False)
        except urllib3.exceptions.HTTPError as error:
            raise DiscordError("unavailable", type(error).__name__) from None

    def ask(self, method: str, path: str, headers: dict[str, str], body: str | bytes | None, shape: type[T]) -> T:
        """The reply, which must be a 200 of that shape. `path` may be logged."""
        try:
            reply = self.request(method, path, headers, body)
        except DiscordError as error:
            raise DiscordError("unavailable", f"{path}: {error}") from None
        if reply.status == HTTPStatus.TOO_MANY_REQUESTS:
            raise DiscordError("busy", f"{path}: 429", reply.status)
        if reply.status != HTTPStatus.OK:
            # Any other 400 or 401 is the owner's credentials, which trying again at once will not mend.
            bad_code = reply.status == HTTPStatus.BAD_REQUEST and b"invalid_client" not in reply.data
            raise DiscordError("expired" if bad_code else "unavailable", f"{path}: {reply.status}", reply.status)
        try:
            return msgspec.json.decode(reply.data, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise DiscordError("unavailable", f"{path}: unreadable reply") from None
