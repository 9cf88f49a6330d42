"""What playing in Discord stores: a server's guild, and what is waiting to be sent. Posts hold ids, not names."""

from datetime import date, datetime

import msgspec
from pynamodb.attributes import UnicodeAttribute

from chalicelib.db.attributes import Integer, Json
from chalicelib.db.item import SoleItem

NOTICE_PREFIX = "NOTICE#"
OUTBOX_PREFIX = "OUTBOX#"


class ServerItem(SoleItem):
    """From the keyed hash of a Discord server's id to its guild."""

    PREFIXES = ("SERVER#", "SERVER")
    FORMAT = 2

    guild_id = UnicodeAttribute()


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
