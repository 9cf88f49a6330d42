"""A table of friends is one item, so a poll is one read and a move is one write."""

from datetime import datetime

import msgspec
from pynamodb.attributes import BooleanAttribute, UnicodeAttribute

from chalicelib.db.attributes import Day, Integer, Json, Moment
from chalicelib.db.discord import Chat
from chalicelib.db.item import PartItem, SoleItem
from chalicelib.db.players import PLAYER_PREFIX
from chalicelib.db.seats import Seats
from chalicelib.db.store import Store

TABLE_PREFIX = "TABLE#"


class Removal(msgspec.Struct, array_like=True):
    """Somebody who may not sit down. `id` is the table's version when the host removed them."""

    id: int
    player: str
    name: str


class Latecomer(msgspec.Struct, array_like=True):
    """Somebody who waits for a seat. `since` is when they last asked, or, once `extended`, when the next game ended."""

    player: str
    name: str
    seed: str
    since: datetime
    extended: bool = False


class Watcher(msgspec.Struct, array_like=True, frozen=True):
    """A socket that is told of the table's changes. `tags` say whose view it gets. `since` is in epoch seconds."""

    connection: str
    tags: tuple[str, ...]
    since: int


class TableItem(SoleItem):
    """`rules`, `match` and `move_log_start` are as the game wrote them, and `match` is absent before the start.

    `unseated` keeps the last few leavers of the lobby, who have no seat to keep their last move in.
    `absentees` are the last players put out for absence, until they sit down again.
    `marks` names the last few requests that wrote. `indexed_until` is when the table's `PlayerTableItem`s expire.
    `watchers` are in this item so that a move which races with a new socket is tried again, and pushed to it too.
    Without a `start`, the first roll is from the wager. `seed` is the latest game's, if that was sealed.
    `turn_began` is a version, kept where all seats move together.
    `guests` is whether anybody may sit at the `guild`'s table, which keeps its games out of the ledger.
    `member_seats` are the places that members held as the game that is on began.
    A `patient` table, as in Discord, waits longer between games. `challenged` is the keyed hash of the Discord
    id that the free seat is kept for. `hidden` are the players whose names are not shown.
    A restore changes the `salt`, and `earlier_salts` keeps the last two games'.
    """

    PREFIXES = (TABLE_PREFIX, "TABLE")
    FORMAT = 5

    game = UnicodeAttribute()
    game_format = UnicodeAttribute(default="duel")
    wager = Integer()
    start = Integer(null=True)
    salt = UnicodeAttribute(default="")
    earlier_salts = Json(dict[int, str], null=True)
    restored_at = Moment(null=True)
    seed = UnicodeAttribute(null=True)
    stack = Integer()
    turn_seconds = Integer()
    rules = UnicodeAttribute(null=True)
    version = Integer(default=0)
    games = Integer(default=0)
    closed = BooleanAttribute(default=False)
    seats = Seats(default=list)
    unseated = Json(list[tuple[str, int]], default=list)
    absentees = Json(list[str], default=list)
    removals = Json(list[Removal], default=list)
    waiting = Json(list[Latecomer], default=list)
    hidden = Json(list[str], null=True)
    watchers = Json(list[Watcher], default=list)
    code = UnicodeAttribute(null=True)
    guild = UnicodeAttribute(null=True)
    guests = BooleanAttribute(null=True)
    patient = BooleanAttribute(null=True)
    challenged = UnicodeAttribute(null=True)
    chat = Json(Chat, null=True)
    member_seats = Json(list[int], null=True)
    indexed_until = Moment(null=True)
    marks = UnicodeAttribute(default="")
    match = UnicodeAttribute(null=True)
    move_log_start = UnicodeAttribute(null=True, attr_name="reel_from")
    move_log = UnicodeAttribute(default="", attr_name="reel")
    host_until = Moment(null=True)
    turn_began = Integer(null=True)
    clock_from = Moment(null=True)
    clock_until = Moment(null=True)


class PlayerTableItem(PartItem):
    """Says that a table has the player in a seat or on its list, or had, or has removed them."""

    PREFIXES = (PLAYER_PREFIX, TABLE_PREFIX)
    FORMAT = 2
    HAS_REVISION = False

    listed_at = Moment()

    @property
    def player_id(self) -> str:
        return self.pk.removeprefix(PLAYER_PREFIX)

    @property
    def table_id(self) -> str:
        return self.part_name


def player_tables(store: Store, player_id: str) -> list[PlayerTableItem]:
    return store.query(PlayerTableItem, PLAYER_PREFIX + player_id, limit=1000)


class HostItem(SoleItem):
    """How many tables a player has made in a day. It expires with the day."""

    PREFIXES = ("HOST#", "HOST")

    day = Day()
    tables = Integer(default=0)


class ConnectionItem(SoleItem):
    """Finds a socket's table, since its later events name only the connection."""

    PREFIXES = ("CONNECTION#", "CONNECTION")
    FORMAT = 2
    HAS_REVISION = False

    table_id = UnicodeAttribute()


class CodeItem(SoleItem):
    """Finds the table that has a code."""

    PREFIXES = ("CODE#", "CODE")
    FORMAT = 2

    table_id = UnicodeAttribute()


class GuessesItem(SoleItem):
    """Counts the wrong codes from one address in one minute. Its key is a short keyed hash of both."""

    PREFIXES = ("GUESSES#", "GUESSES")
    FORMAT = 2

    wrong = Integer(default=0)
