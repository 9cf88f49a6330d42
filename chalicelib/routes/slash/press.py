"""One use of a command or a button, as its handler sees it."""

import re
from functools import cached_property

from chalicelib.auth.tokens import Caller
from chalicelib.discord.interactions import Interaction
from chalicelib.discord.messages import Callback, Message, Reply
from chalicelib.discord.oauth import User
from chalicelib.errors import BadRequestError
from chalicelib.routes.slash.consent import ConsentNeededError
from chalicelib.services.accounts import signing_in, visitors
from chalicelib.services.chat.drawing import AGREED
from chalicelib.services.discord import users
from chalicelib.services.names import typed_names
from chalicelib.wiring import context

OLD_BUTTON = "That button no longer works. Use the command again."
LONGEST_NICKNAME = 32


class Press:
    """`agreed` says that the button stood beside the words on what is stored. `button` is the rest of its id."""

    def __init__(self, interaction: Interaction, user: User) -> None:
        self.interaction, self.user = interaction, user
        self.agreed = interaction.data.custom_id.startswith(AGREED)
        self.button = interaction.data.custom_id.removeprefix(AGREED)

    @cached_property
    def caller(self) -> Caller:
        """The user's account, or else a visitor. So looking, or being refused, stores nothing about anybody."""
        return users.find_account(context(), self.user.profile()) or visitors.new_visitor(context())

    @property
    def nickname(self) -> str | None:
        """What the channel should see, in place of a name that is not hidden."""
        return typed_names.tidy(self.interaction.nickname, LONGEST_NICKNAME)

    @property
    def request_id(self) -> str:
        """The same for every press on one message, so that a double press makes one of a thing."""
        return f"discord-{(self.interaction.message or self.interaction).id}"

    def account(self, then: str) -> Caller:
        """The user's account. It is made only once they agree, with a button that goes on as the button `then`."""
        if not self.caller.signed_in:
            self.check_agreed(then)
            self.caller = signing_in.sign_in(context(), None, self.user.profile()).caller
        return self.caller

    def check_agreed(self, then: str) -> None:
        if not self.agreed:
            raise ConsentNeededError(then)


def button_id(*parts: object) -> str:
    """The command, the action, and what the action needs. Discord keeps it, and signs it when it is pressed."""
    return ":".join(map(str, parts))


def number_in(part: str) -> int:
    """A part of a button's id."""
    if not re.fullmatch(r"[0-9]{1,18}", part):
        raise BadRequestError(OLD_BUTTON)
    return int(part)


def privately(message: Message | str) -> Reply:
    return Reply(Message(message) if isinstance(message, str) else message, private=True)


def update(message: Message) -> Reply:
    return Reply(message, Callback.UPDATE)
