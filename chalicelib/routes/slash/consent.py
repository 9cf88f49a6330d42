"""Asks a newcomer before their name is stored or shown. Nothing is kept meanwhile: the button says what comes next."""

from chalicelib.discord.messages import Button, Message, Style, lines, link
from chalicelib.wiring import context

# Begins the id of a button that is shown beside these words, so that pressing it is agreeing.
AGREED = "agreed:"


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
        "A table shows your name to anybody with its link, and a guild to its members and in its channel.",
        "- If this server has a guild, playing at a table here also joins it, unless the table is open to guests.",
        f"- To download or delete it all, sign in with Discord at <{site}/#/account>.",
        "-# If you would rather not, dismiss this message.",
    )
    agree = Button("Agree and go on", AGREED + then, Style.SUCCESS)
    return Message(text, [[agree, link("Privacy", f"{site}/#/privacy")]])


def beside_join(*, joins_the_guild: bool) -> str:
    """A seat is on no board, so a table's own message can say all that Join agrees to. The Daily still asks."""
    return lines(
        "-# For members only. In the guild's own server, Join also joins the guild." if joins_the_guild else None,
        "-# New here? Join makes you an account with your Discord name and avatar, and shows the name to anybody "
        f"with this table's link. [What is kept, and how to delete it](<{context().site_url}/#/privacy>)",
    )
