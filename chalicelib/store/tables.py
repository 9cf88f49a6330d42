"""A table of friends is one item, so a poll is one read and a move is one write."""

import msgspec
from pynamodb.attributes import BooleanAttribute, UnicodeAttribute

from chalicelib.store.attributes import Day, Integer, Json, Moment
from chalicelib.store.item import Item, Key

TABLE_PREFIX = "TABLE#"


class Seat(msgspec.Struct, array_like=True, omit_defaults=True):
    """Stored as an array, so a new field goes last and has a default.

    A bot has a temperament in `bot`, and no `player`. `missed` counts the rolls in a row that the table made for it.
    """

    name: str
    player: str | None = None
    bot: str | None = None
    last_move: str = ""
    last_version: int = 0
    missed: int = 0
    left: bool = False
    wants_rematch: bool = False


class TableItem(Item):
    """`rules`, `match` and `reel_from` are the engines' values as JSON, and `match` is absent before the start.

    `unseated` keeps the last few leavers of the lobby, who have no seat to keep their last move in.
    `marks` names the last few requests that wrote.
    """

    game = UnicodeAttribute()
    wager = Integer()
    stack = Integer()
    turn_seconds = Integer()
    rules = UnicodeAttribute(null=True)
    version = Integer(default=0)
    games = Integer(default=0)
    closed = BooleanAttribute(default=False)
    seats = Json(list[Seat], default=list)
    unseated = Json(list[tuple[str, int]], default=list)
    marks = UnicodeAttribute(default="")
    match = UnicodeAttribute(null=True)
    reel_from = UnicodeAttribute(null=True)
    reel = UnicodeAttribute(default="")
    host_until = Moment(null=True)
    clock_from = Moment(null=True)
    clock_until = Moment(null=True)

    @staticmethod
    def key(table_id: str) -> "Key[TableItem]":
        return Key(TableItem, TABLE_PREFIX + table_id, "TABLE")

    @property
    def id(self) -> str:
        return self.pk.removeprefix(TABLE_PREFIX)


class HostItem(Item):
    """How many tables a player has made in a day. It expires with the day."""

    day = Day()
    tables = Integer(default=0)

    @staticmethod
    def key(player_id: str) -> "Key[HostItem]":
        return Key(HostItem, f"HOST#{player_id}", "HOST")
