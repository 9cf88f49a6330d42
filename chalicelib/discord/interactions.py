"""What Discord sends when somebody uses a command, a button or a dialog, and the check of its signature."""

from datetime import datetime
from enum import IntEnum
from typing import Annotated

from msgspec import Meta, Struct, field
from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

from chalicelib.discord.messages import PRIVATE
from chalicelib.discord.oauth import User
from chalicelib.discord.webhooks import Id, Token

FRESH_SECONDS = 120
_ADMINISTRATOR, _MANAGE_GUILD = 1 << 3, 1 << 5

_Bits = Annotated[str, Meta(pattern=r"^[0-9]{1,100}\Z")]


class Kind(IntEnum):
    PING = 1
    COMMAND = 2
    BUTTON = 3
    DIALOG = 5


class Part(Struct):
    """A component, which may hold others."""

    custom_id: str | None = None
    value: str | None = None
    component: "Part | None" = None
    components: "list[Part]" = []


def _leaves(parts: list[Part]) -> list[Part]:
    """A row's buttons, or a label's field."""
    return [leaf for part in parts for leaf in ([part.component] if part.component else part.components)]


class Option(Struct):
    name: str
    value: str | int | float | bool | None = None


class Resolved(Struct):
    users: dict[str, User] = {}


class Data(Struct):
    name: str = ""
    custom_id: str = ""
    options: list[Option] = []
    resolved: Resolved = field(default_factory=Resolved)
    components: list[Part] = []


class Member(Struct):
    user: User
    nick: str | None = None
    permissions: _Bits = "0"


class PressedMessage(Struct):
    id: Id = ""
    flags: int = 0
    components: list[Part] = []


class Interaction(Struct):
    """Discord calls a server a guild. Here a guild is the game's, so its id is `server_id`."""

    type: int
    id: Id = ""
    token: Token = ""
    data: Data = field(default_factory=Data)
    server_id: str | None = field(default=None, name="guild_id")
    channel_id: str | None = None
    member: Member | None = None
    user: User | None = None
    message: PressedMessage | None = None

    @property
    def options(self) -> dict[str, object]:
        return {option.name: option.value for option in self.data.options}

    @property
    def typed(self) -> str:
        """The answer in a dialog."""
        return "".join(leaf.value or "" for leaf in _leaves(self.data.components))

    @property
    def nickname(self) -> str | None:
        """What the user is called in this server, if not by their own name."""
        return self.member.nick if self.member else None

    @property
    def manages_server(self) -> bool:
        return self.member is not None and bool(int(self.member.permissions) & (_ADMINISTRATOR | _MANAGE_GUILD))

    @property
    def is_on_a_private_message(self) -> bool:
        return self.message is not None and bool(self.message.flags & PRIVATE)

    @property
    def button_is_gone(self) -> bool:
        """Whether the message has been updated past the button that was pressed."""
        shown = [leaf.custom_id for leaf in _leaves(self.message.components)] if self.message else []
        return self.type == Kind.BUTTON and bool(shown) and self.data.custom_id not in shown


def is_genuine(public_key: str, signature: str, timestamp: str, body: bytes, now: datetime) -> bool:
    """Whether Discord signed this, and just now."""
    try:
        VerifyKey(bytes.fromhex(public_key)).verify(timestamp.encode() + body, bytes.fromhex(signature))
        return abs(int(now.timestamp()) - int(timestamp)) < FRESH_SECONDS
    except (BadSignatureError, ValueError):
        return False
