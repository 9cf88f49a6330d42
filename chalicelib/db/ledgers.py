"""A guild's ledger and its list of tables, in the guild's partition.

The entries are the truth. The totals, debts, pairs and history are added up from them, each in a row of its own, so
that no item grows with the guild. Entries are written only with the `LedgerItem`, and those rows with the `PostedItem`.
"""

import msgspec
from pynamodb.attributes import BooleanAttribute, UnicodeAttribute

from chalicelib.db.attributes import Integer, Json, Moment
from chalicelib.db.guilds import GUILD_PREFIX
from chalicelib.db.item import PartItem, SoleItem


class Total(msgspec.Struct, array_like=True):
    gold: int = 0
    balance: int = 0


class LedgerItem(SoleItem):
    """It counts the `entries`, and names the `sheet` that the open debts are on. A new entry makes it due.

    Up to format 3 it held everybody's `totals`. They stay until carried over, as of entry `totals_at`.
    """

    PREFIXES = (GUILD_PREFIX, "LEDGER")
    FORMAT = 4

    entries = Integer(default=0)
    sheet = Integer(default=0)
    totals = Json(dict[str, Total], null=True)
    totals_at = Integer(null=True)


class PostedItem(SoleItem):
    """How far the entries are added up. It is apart from the `LedgerItem`, so that new entries never hold that up.

    The last entry that is done has the name `last`, and of the next one so many `lines` are. With `whole`, the rows
    are exactly the ledger at that count of `entries`, on that `sheet`. `debts_opened` numbers the debts.
    """

    PREFIXES = (GUILD_PREFIX, "POSTED")
    FORMAT = 4

    last = UnicodeAttribute(null=True)
    lines = Integer(default=0)
    whole = BooleanAttribute(default=True)
    entries = Integer(default=0)
    sheet = Integer(default=0)
    debts_opened = Integer(default=0)


class EntryItem(PartItem):
    """Its name is its number. A long entry goes on in further items, named `number#part`.

    Up to format 3, `gold` went `to` one player from each of the others, and only a game's `table_id` told its kind.
    """

    PREFIXES = (GUILD_PREFIX, "ENTRY#")
    FORMAT = 4
    HAS_REVISION = False

    at = Moment()
    kind = UnicodeAttribute(null=True)
    lines = Json(list[tuple[str, str, int]], null=True)
    sheet = Integer(null=True)
    by = UnicodeAttribute(null=True)
    note = UnicodeAttribute(null=True)
    asked_gold = Integer(null=True)  # As the request had it, to know that request again.
    table_id = UnicodeAttribute(null=True)
    undoes = Integer(null=True)
    undone = UnicodeAttribute(null=True)
    to = UnicodeAttribute(null=True)
    gold = Json(dict[str, int], null=True)

    @staticmethod
    def name_of(number: int, part: int = 0) -> str:
        return f"{number:010d}#{part:03d}" if part else f"{number:010d}"

    @property
    def number(self) -> int:
        return int(self.part_name.partition("#")[0])


class VoidItem(PartItem):
    """Has the name of an entry that was undone."""

    PREFIXES = (GUILD_PREFIX, "VOID#")
    FORMAT = 4
    HAS_REVISION = False

    voided_by = Integer()


class TotalItem(PartItem):
    """Has its player's id for a name."""

    PREFIXES = (GUILD_PREFIX, "TOTAL#")
    FORMAT = 4
    HAS_REVISION = False

    gold = Integer(default=0)
    balance = Integer(default=0)


class DebtItem(PartItem):
    """An open debt is stored twice: as `sheet#from#payer#payee`, and as `sheet#to#payee#payer`."""

    PREFIXES = (GUILD_PREFIX, "DEBT#")
    FORMAT = 4
    HAS_REVISION = False

    payer = UnicodeAttribute()
    payee = UnicodeAttribute()
    gold = Integer()
    number = Integer()


class PairItem(PartItem):
    """The record of `ahead` against `behind`, stored as `player#other` for each of the two, and as `all#rank`."""

    PREFIXES = (GUILD_PREFIX, "PAIR#")
    FORMAT = 4
    HAS_REVISION = False

    ahead = UnicodeAttribute()
    behind = UnicodeAttribute()
    wins = Integer()
    losses = Integer()
    gold = Integer()


class HistoryItem(PartItem):
    """Says only by its name, `subject#entry`, that an entry concerns a player, a pair or everybody."""

    PREFIXES = (GUILD_PREFIX, "HISTORY#")
    FORMAT = 4
    HAS_REVISION = False


class WinsItem(PartItem):
    """Up to format 3, one player's wins by loser. Carrying the ledger over deletes these."""

    PREFIXES = (GUILD_PREFIX, "WINS#")
    FORMAT = 2

    over = Json(dict[str, tuple[int, int]], default=dict)


class GuildTableItem(PartItem):
    """Says that a table was opened for the guild. It expires soon after the table."""

    PREFIXES = (GUILD_PREFIX, "TABLE#")
    FORMAT = 2
    HAS_REVISION = False

    @property
    def table_id(self) -> str:
        return self.part_name
