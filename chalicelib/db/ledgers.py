"""A guild's ledger and its list of tables, in the guild's partition."""

import msgspec
from pynamodb.attributes import UnicodeAttribute

from chalicelib.db.attributes import Integer, Json, Moment
from chalicelib.db.guilds import GUILD_PREFIX
from chalicelib.db.item import Item, Key, PartItem, SoleItem

_ENTRY = "ENTRY#"
_WINS = "WINS#"
_TABLE = "TABLE#"


class Total(msgspec.Struct, array_like=True):
    """`gold` is won less lost. `balance` is the part of it that has not been paid."""

    gold: int = 0
    balance: int = 0


class LedgerItem(SoleItem):
    """The totals by player. Every entry is written with it, and `entries` counts them."""

    PREFIXES = (GUILD_PREFIX, "LEDGER")
    FORMAT = 2

    entries = Integer(default=0)
    totals = Json(dict[str, Total], default=dict)


class EntryItem(Item):
    """`gold` went `to` one player, and is by the player it came from. `services/ledger/entries.py` has the kinds."""

    PREFIXES = (GUILD_PREFIX, _ENTRY)
    FORMAT = 2
    HAS_REVISION = False

    at = Moment()
    to = UnicodeAttribute()
    gold = Json(dict[str, int])
    table_id = UnicodeAttribute(null=True)
    kind = UnicodeAttribute(null=True)

    @staticmethod
    def key(guild_id: str, number: int) -> "Key[EntryItem]":
        return Key(EntryItem, GUILD_PREFIX + guild_id, f"{_ENTRY}{number:010d}")

    @property
    def number(self) -> int:
        return int(self.sk.removeprefix(_ENTRY))


class WinsItem(PartItem):
    """One player's games and gold won, by loser. A game has one winner, so it writes one of these at any size."""

    PREFIXES = (GUILD_PREFIX, _WINS)
    FORMAT = 2

    over = Json(dict[str, tuple[int, int]], default=dict)

    @property
    def player_id(self) -> str:
        return self.sk.removeprefix(_WINS)


class GuildTableItem(PartItem):
    """Says that a table was opened for the guild. It expires soon after the table."""

    PREFIXES = (GUILD_PREFIX, _TABLE)
    FORMAT = 2
    HAS_REVISION = False

    @property
    def table_id(self) -> str:
        return self.sk.removeprefix(_TABLE)
