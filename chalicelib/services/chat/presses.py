"""What a table keeps of a press in Discord. It goes in the write that the press makes anyway."""

from datetime import datetime, timedelta
from typing import NamedTuple

from chalicelib.db.discord import Chat, Chatter, MessageItem, Token
from chalicelib.services.names import typed_names
from chalicelib.services.tables.moves import Actor

# A reply that Discord takes has landed by then. Until it has, its token may be refused.
REPLY_TIME = timedelta(seconds=3)
# Of Discord's 15 minutes, which began before the press arrived.
TOKEN_LIFE = timedelta(minutes=14, seconds=50)


class Presser(NamedTuple):
    """`token` is None unless the reply to this press is the table's message. `invited` is a Discord id."""

    discord_id: str
    nickname: str | None
    token: str | None
    invited: str | None


def note(actor: Actor, presser: Presser) -> None:
    table, player = actor.table, actor.player.id
    chat = table.item.chat = table.item.chat or Chat()
    names = {seat.name for seat in table.seats_at(actor.places)} | {each.name for each in table.waiting_of([player])}
    if names:
        chat.people[player] = Chatter(presser.discord_id, None if {presser.nickname} == names else presser.nickname)
    if presser.token:
        _keep_token(actor, chat, Token(presser.token, table.at))
        chat.invited = presser.invited or chat.invited
    if table.item.games or any(person.discord_id == chat.invited for person in chat.people.values()):
        chat.invited = None
    table.changed = True


def seat_name(presser: Presser) -> str | None:
    return presser.nickname and typed_names.shortened(presser.nickname)


def live_tokens(chat: Chat | None, now: datetime) -> list[Token]:
    """The latest is last. One from the future is of unknown age, since the clock has been set back."""
    return [token for token in chat.tokens if -REPLY_TIME < now - token.at < TOKEN_LIFE] if chat else []


def has_landed(token: Token, now: datetime) -> bool:
    return now - token.at >= REPLY_TIME


def _keep_token(actor: Actor, chat: Chat, token: Token) -> None:
    """An earlier one stays, for while this reply is on its way, and in case it comes too late."""
    earlier = live_tokens(chat, token.at)
    if not earlier or has_landed(earlier[-1], token.at):  # So that of a crowd only the first reads the other item.
        earlier, key = earlier[-1:], MessageItem.key(actor.table.item.id)
        if actor.uow.get(key) is None:
            actor.uow.put(key.new(due_shard=MessageItem.SHARD, due_at=MessageItem.DUE_AT))
    chat.tokens, chat.drawn = [*earlier[:1], token], actor.table.item.version
