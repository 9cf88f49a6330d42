"""What playing in Discord stores: a server's guild, a table's message, and posts, which hold ids and not names."""

from datetime import UTC, date, datetime
from typing import Literal, NamedTuple

import msgspec
from pynamodb.attributes import UnicodeAttribute

from chalicelib.db.attributes import Integer, Json, Moment
from chalicelib.db.item import SoleItem

MESSAGE_PREFIX = "MESSAGE#"
NOTICE_PREFIX = "NOTICE#"
OUTBOX_PREFIX = "OUTBOX#"

Refusal = Literal["was declined", "has lapsed"]


class ServerItem(SoleItem):
    """From the keyed hash of a Discord server's id to its guild."""

    PREFIXES = ("SERVER#", "SERVER")
    FORMAT = 2

    guild_id = UnicodeAttribute()


class Token(msgspec.Struct, array_like=True, frozen=True):
    """An interaction's, whose reply was the table's message."""

    secret: str
    at: datetime

    def __repr__(self) -> str:
        return "Token(...)"


class Chatter(msgspec.Struct, array_like=True, omit_defaults=True):
    """`nickname` is theirs in the server, if their seat has another name."""

    discord_id: str
    nickname: str | None = None


class Chat(msgspec.Struct, omit_defaults=True):
    """A table's part of its message, which presses write. `drawn` is the version that the latest press left.

    `people` is by player. `invited` is a Discord id. `refusal` is why a challenge is off, unless it was withdrawn.
    """

    tokens: list[Token] = []
    drawn: int = 0
    people: dict[str, Chatter] = {}
    invited: str | None = None
    refusal: Refusal | None = None


class Ping(NamedTuple):
    token: Token
    message_id: str


class MessageItem(SoleItem):
    """What has been sent for a table's message. It is apart from the table, so that sending races with no move.

    It is there, and due, for as long as the table has a token. `shown` is a digest of the last edit, and `pinged` the
    deadline of the last turn that was pinged. Nothing is sent before `busy_until`. At `rested_at` a full burst may be.
    """

    PREFIXES = (MESSAGE_PREFIX, "MESSAGE")
    FORMAT = 5
    # Before all else in one shard, so that one query finds these and no others.
    SHARD, DUE_AT = 0, datetime(2000, 1, 1, tzinfo=UTC)

    shown = UnicodeAttribute(null=True)
    edited_at = Moment(null=True)
    pinged = Moment(null=True)
    ping = Json(Ping, null=True)
    sent_at = Moment(null=True)
    busy_until = Moment(null=True)
    rested_at = Moment(null=True)
    failures = Integer(default=0)


class DayPost(msgspec.Struct, tag="day"):
    """`scores` and `points` are the top of the day and of the season, by player."""

    at: datetime
    day: date
    players: int
    scores: dict[str, int]
    points: dict[str, int]


class SeasonPost(msgspec.Struct, tag="season"):
    at: datetime
    month: str
    champions: list[str]
    points: int


class BracketPost(msgspec.Struct, tag="bracket"):
    """The champion is a `member`, or else a guest with the name on their seat, who has no id if they are a bot.

    Format 2 had a guest's name as `guest`, with no id. That is not read, since it may have been hidden since.
    """

    at: datetime
    table_id: str
    players: int
    gold: int
    member: str | None = None
    guest_id: str | None = None
    guest_name: str | None = None


Post = DayPost | SeasonPost | BracketPost


class OutboxItem(SoleItem):
    """The posts that a guild's channel has yet to get, oldest first. `failures` counts the tries at the first."""

    PREFIXES = (OUTBOX_PREFIX, "OUTBOX")
    FORMAT = 3

    posts = Json(list[Post], default=list)
    failures = Integer(default=0)


class NoticeItem(SoleItem):
    """Only format 2 wrote these, to tell a newcomer afterwards what is stored. The sweep deletes them."""

    PREFIXES = (NOTICE_PREFIX, "NOTICE")
    FORMAT = 2

    token = UnicodeAttribute()


class SharedItem(SoleItem):
    """Says for a few minutes that a run or a table was shared in a channel. Its key is a keyed hash of both."""

    PREFIXES = ("SHARED#", "SHARED")
    FORMAT = 2
