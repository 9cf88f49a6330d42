"""Asks a newcomer before their name is stored or shown. Nothing is kept meanwhile: the button says what comes next."""

from chalicelib.discord.messages import Button, Message, Style, lines, link
from chalicelib.services.chat.drawing import AGREED
from chalicelib.wiring import context


class ConsentNeededError(Exception):
    """`then` is the id of a button that does what the user asked for."""

    def __init__(self, then: str) -> None:
        self.then = then


def question(then: str) -> Message:
    site = context().site_url
    text = lines(
        "🎲 **Before you play**",
        "- Deathroll keeps an account for you, with your Discord display name, your avatar's address, "
        "a keyed hash of your Discord id, and your games.",
        "- A Daily puts your name, avatar and score on a **public board**. "
        "A guild shows your name to its members and in its channel.",
        "- A table shows your name, or your nickname here, to anybody with its link. "
        "It keeps your Discord id while you sit there, to ping you for your roll.",
        "- If this server has a guild, playing at a table here also joins it, unless the table is open to guests.",
        f"- To download or delete it all, sign in with Discord at <{site}/#/account>.",
        "-# If you would rather not, dismiss this message.",
    )
    agree = Button("Agree and go on", AGREED + then, Style.SUCCESS)
    return Message(text, [[agree, link("Privacy", f"{site}/#/privacy")]])
