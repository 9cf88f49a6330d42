"""Sending through a webhook. Its address is always built here, on Discord's own host, from an id and a token."""

from contextlib import suppress
from http import HTTPStatus
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from chalicelib.discord.client import API, AS_JSON, Client, DiscordError

UNKNOWN_MESSAGE = 10008

Token = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_=-][A-Za-z0-9_=.-]{0,999}\Z")]
Id = Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,20}\Z")]


class Webhook(msgspec.Struct, frozen=True):
    """A channel's, or an interaction's, whose id is the application's."""

    id: Id
    token: Token

    @property
    def path(self) -> str:
        return f"{API}/webhooks/{self.id}/{self.token}"

    def __repr__(self) -> str:
        return "Webhook(...)"


class Delivery(NamedTuple):
    """`refused` is about the message, and `gone` about the webhook.

    `retry_after` is the seconds that Discord asks to be left before the next request, even after one that it took.
    """

    outcome: Literal["sent", "later", "refused", "gone"]
    status: int | None = None
    retry_after: float | None = None
    message_id: str | None = None

    @property
    def not_taken(self) -> bool:
        """For certain, so that sending it again makes no twin."""
        return self.outcome == "gone" or self.status == HTTPStatus.TOO_MANY_REQUESTS


class _RateLimit(msgspec.Struct):
    retry_after: Annotated[float, msgspec.Meta(ge=0, le=1e6)]


class _Body(msgspec.Struct):
    """A message's `id`, or an error's `code`."""

    id: Id | None = None
    code: int | None = None


def post(client: Client, webhook: Webhook, message: dict[str, Any]) -> Delivery:
    # Without these, Discord reports no failure to save the message, and may drop its buttons.
    return _deliver(client, "POST", f"{webhook.path}?wait=true&with_components=true", message)


def edit_original(client: Client, webhook: Webhook, message: dict[str, Any]) -> Delivery:
    """The message that an interaction's reply made or updated."""
    return _deliver(client, "PATCH", f"{webhook.path}/messages/@original", message)


def delete_message(client: Client, webhook: Webhook, message_id: str) -> Delivery:
    return _deliver(client, "DELETE", f"{webhook.path}/messages/{message_id}", None)


def delete(client: Client, webhook: Webhook) -> None:
    """Takes it off the channel's list of integrations. One that stays there is only unused, so failing is no error."""
    with suppress(DiscordError):
        client.request("DELETE", webhook.path, {})


def _deliver(client: Client, method: str, path: str, message: dict[str, Any] | None) -> Delivery:
    headers, sent = ({}, None) if message is None else (AS_JSON, msgspec.json.encode(message))
    try:
        reply = client.request(method, path, headers, sent)
    except DiscordError:
        return Delivery("later")
    status = HTTPStatus.OK if reply.status == HTTPStatus.NO_CONTENT else reply.status
    body = _read(reply.data)
    used_up = reply.headers.get("X-RateLimit-Remaining") == "0"
    rest = _seconds(reply.headers.get("X-RateLimit-Reset-After", "")) if used_up else None
    if method == "DELETE" and body.code == UNKNOWN_MESSAGE:  # Somebody was quicker.
        status = HTTPStatus.OK
    match status:
        case HTTPStatus.OK:
            return Delivery("sent", status, rest, body.id)
        case HTTPStatus.UNAUTHORIZED | HTTPStatus.NOT_FOUND:
            return Delivery("gone", status)
        case HTTPStatus.BAD_REQUEST:
            return Delivery("refused", status, rest)
        case HTTPStatus.TOO_MANY_REQUESTS:
            return Delivery("later", status, _retry_after(reply.data, reply.headers.get("Retry-After", "")))
    return Delivery("later", status)


def _read(body: bytes) -> _Body:
    with suppress(ValueError):
        return msgspec.json.decode(body, type=_Body)
    return _Body()


def _retry_after(body: bytes, header: str) -> float | None:
    """A 429 from Discord's front end has only the header."""
    with suppress(ValueError):
        return msgspec.json.decode(body, type=_RateLimit).retry_after
    return _seconds(header)


def _seconds(header: str) -> float | None:
    with suppress(ValueError):
        return msgspec.convert({"retry_after": header}, _RateLimit, strict=False).retry_after
    return None
