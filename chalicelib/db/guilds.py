"""A guild's partition. A person's label is in one place, and all else names them by their player id."""

from datetime import date

import msgspec
from pynamodb.attributes import BooleanAttribute, UnicodeAttribute

from chalicelib.db.attributes import Day, Integer, Json
from chalicelib.db.item import PartItem, SoleItem
from chalicelib.db.players import PLAYER_PREFIX

GUILD_PREFIX = "GUILD#"


class Member(msgspec.Struct, array_like=True):
    player: str
    joined: date
    officer: bool = False
    label: str | None = None


class GuildItem(SoleItem):
    """`members` are in the order of joining. With none the guild is disbanded, and is due until the sweep deletes it.

    `days_to_close` are the days on which a member played, and `season` is the month that has points and no champion
    yet. The item is due when the first of those closes. `invitations` counts the links that were replaced.

    `server` is the keyed hash of its Discord server's id, and `webhook` the id and token of its Discord channel's.
    Before format 4 it was not `labelled`, and its members had none.
    """

    PREFIXES = (GUILD_PREFIX, "GUILD")
    FORMAT = 4

    name = UnicodeAttribute(null=True)
    hidden = BooleanAttribute(default=False)
    invitations = Integer(default=0)
    members = Json(list[Member], default=list)
    labelled = BooleanAttribute(default=False)
    removed = Json(list[str], default=list)
    days_to_close = Json(list[date], default=list)
    last_closed = Day(null=True)
    season = UnicodeAttribute(null=True)
    server = UnicodeAttribute(null=True)
    webhook = Json(tuple[str, str], null=True)
    channel_lost = BooleanAttribute(default=False)

    @property
    def player_ids(self) -> list[str]:
        return [member.player for member in self.members]

    def member(self, player_id: str) -> Member | None:
        return next((member for member in self.members if member.player == player_id), None)


class FormerMemberItem(PartItem):
    """Keeps the label of somebody whose `status` is `left`, `removed` or `deleted`. It is written with the guild."""

    PREFIXES = (GUILD_PREFIX, "FORMER#")
    FORMAT = 4
    HAS_REVISION = False

    label = UnicodeAttribute()
    status = UnicodeAttribute()

    @property
    def player_id(self) -> str:
        return self.part_name


class SeasonItem(PartItem):
    """A month's points by player. `champions` is set when its last day closes."""

    PREFIXES = (GUILD_PREFIX, "SEASON#")
    FORMAT = 2

    points = Json(dict[str, int], default=dict)
    champions = Json(list[str], null=True)

    @property
    def month(self) -> str:
        return self.part_name


class FormerGuildItem(PartItem):
    """Says that the player was in a guild, which still has their label. Exporting and deleting follow it."""

    PREFIXES = (PLAYER_PREFIX, GUILD_PREFIX)
    FORMAT = 2
    HAS_REVISION = False

    @property
    def player_id(self) -> str:
        return self.pk.removeprefix(PLAYER_PREFIX)

    @property
    def guild_id(self) -> str:
        return self.part_name
