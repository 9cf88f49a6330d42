"""`/ledger` and its buttons. A payment's button has the gold and the version that it was drawn for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import monotonic

from chalicelib.db.guilds import GuildItem
from chalicelib.discord.messages import Message, Question, Reply
from chalicelib.engine.ledger import EntryKind, Line
from chalicelib.errors import BadRequestError, CatchingUpError, NotAllowedError, NotFoundError, StaleVersionError
from chalicelib.routes.slash import ledger_messages as messages
from chalicelib.routes.slash.command import Command
from chalicelib.routes.slash.guilds import join_button
from chalicelib.routes.slash.ledger_recap import NO_GAMES, recap_message
from chalicelib.routes.slash.press import OLD_BUTTON, Press, number_in, privately, update
from chalicelib.routes.slash.typed_gold import gold_in
from chalicelib.services.common.context import Context, is_id
from chalicelib.services.discord import servers, users, words
from chalicelib.services.ledger import books, writing
from chalicelib.services.ledger.books import Books
from chalicelib.wiring import context

SECONDS_TO_CATCH_UP = 1.5  # Of the three for which Discord waits.


def command(press: Press) -> Reply:
    hurried = _hurried()
    if (guild := servers.guild_of(hurried, press.interaction.server_id)) is None:
        return privately("This server has no guild, and so no ledger. Whoever manages it can make one with `/guild`.")
    if not guild.member(press.caller.id):
        return _offer_to_join(guild)
    try:
        return privately(books.read(hurried, press.caller, guild.id, messages.statement))
    except CatchingUpError as refusal:
        return privately(messages.try_again(refusal, guild.id, "list", 0))


def button(press: Press, parts: list[str]) -> Reply | Question:
    hurried = _hurried()
    guild = servers.guild_of(hurried, press.interaction.server_id)
    if guild is None or parts[:1] != [guild.id]:
        raise NotFoundError("That guild is no longer linked to this server. Use `/ledger` again.")
    if not guild.member(press.caller.id):
        return _offer_to_join(guild)
    asked = parts[1:]
    if asked[:1] == ["part"]:  # From here on the gold is part of the button, so that Try again keeps it.
        asked = ["pay", *asked[1:], str(_typed_gold(press))]
    try:
        return _act(hurried, press, guild.id, asked)
    except CatchingUpError as refusal:
        return update(messages.try_again(refusal, guild.id, *asked))


def _act(hurried: Context, press: Press, guild_id: str, asked: list[str]) -> Reply | Question:
    def show(look: Callable[[Books], Message]) -> Reply:
        return update(books.read(hurried, press.caller, guild_id, look))

    match asked:
        case ["list", page]:
            return show(partial(messages.statement, page=number_in(page)))
        case ["ask-name"]:
            return messages.ask_name(guild_id)
        case ["find"]:
            return show(partial(messages.statement, name=press.interaction.typed))
        case ["debt", other, page] if is_id(other):
            return show(partial(messages.debt_with, other, number_in(page)))
        case ["ask-gold", "from" | "to" as side, other, version, owed] if is_id(other):
            return messages.ask_gold(guild_id, side, other, number_in(version), number_in(owed))
        case ["pay", "from" | "to" as side, other, version, gold] if is_id(other):
            pair = (other, press.caller.id) if side == "from" else (press.caller.id, other)
            paid = Line(*pair, number_in(gold))
            try:
                return update(_pay(hurried, press, guild_id, paid, number_in(version)))
            except StaleVersionError:
                news = f"⚠️ That debt has changed since you saw it, so this press did not mark {paid.gold:,} gold."
                return show(partial(messages.debt_with, other, 0, news=news))
        case ["recap"]:
            return _post_recap(hurried, press, guild_id)
    return privately(OLD_BUTTON)


def _pay(hurried: Context, press: Press, guild_id: str, paid: Line, version: int) -> Message:
    wish, look = writing.Wish(EntryKind.PAYMENT, *paid), partial(messages.marked, paid)
    return writing.write(hurried, press.caller, guild_id, [wish], None, version, None, look, for_the_pair=True)


def _post_recap(hurried: Context, press: Press, guild_id: str) -> Reply:
    if (recap := books.read(hurried, press.caller, guild_id, recap_message)) is None:
        return privately(NO_GAMES)
    try:
        users.note_share(hurried, f"recap:{guild_id}", press.interaction.channel_id)
    except NotAllowedError:
        return privately("The recap has just been posted here. It can be posted again in a few minutes.")
    return Reply(recap)


def _typed_gold(press: Press) -> int:
    if not 1 <= (gold := gold_in(press.interaction.typed)) < 10**18:
        raise BadRequestError("The payment must be at least 1 gold, and no more than is owed.")
    return gold


def _offer_to_join(guild: GuildItem) -> Reply:
    text = f"The ledger is for the members of {words.guild_name(guild)}, this server's guild. Join it to see yours."
    return privately(Message(text, [[join_button(guild)]]))


def _hurried() -> Context:
    return replace(context(), answer_by=monotonic() + SECONDS_TO_CATCH_UP)


COMMAND = Command(
    "ledger",
    "See what you owe and are owed, mark a payment, or post the night's recap",
    command,
    buttons={"ledger": button},
)
