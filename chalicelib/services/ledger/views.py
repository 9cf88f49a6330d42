"""A ledger as the API shows it. People are named by their tags."""

from datetime import datetime

from msgspec import Struct, field

from chalicelib.engine.ledger import EntryKind
from chalicelib.services.guilds.labels import GuildPersonView


class AmountView(Struct):
    """Gold that `from` lost to `to`, owes them, paid them or was let off."""

    from_: str = field(name="from")
    to: str
    gold: int


class LedgerDebtView(AmountView):
    """What `from` owes `to`. `yours_to_mark` says whether the caller may mark it as paid, or write it off."""

    yours_to_mark: bool


class LineView(Struct):
    """The lines of one `entry` share all but `from`, `to` and `gold`. A void repeats those of the entry it `undoes`."""

    entry: int
    time: datetime
    kind: EntryKind
    from_: str = field(name="from")
    to: str
    gold: int
    by: str | None
    note: str | None
    undoes: int | None


class LedgerEntryView(Struct):
    """`by` is who made it. It is null for a game, which its `table` entered, and where an older ledger did not say.

    A `void` repeats the lines of the entry that it `undoes`, of the kind `undone`, unless that was a `settle`.
    A `settle` lists the debts that it left. With no `by` it is the list that an older ledger was carried over with,
    and has the number of the entry before it. A list of more than 500 comes in parts.
    """

    entry: int
    time: datetime
    kind: EntryKind
    by: str | None
    note: str | None
    table: str | None
    undoes: int | None
    undone: EntryKind | None
    voided_by: int | None
    yours_to_void: bool
    lines: list[AmountView]


class PairView(Struct):
    """`wins`, `losses` and `gold` are those of `ahead` against `behind`, at the guild's tables."""

    ahead: str
    behind: str
    wins: int
    losses: int
    gold: int


class TotalView(GuildPersonView):
    """`gold` is won less lost, also elsewhere. `balance` is what they are owed less what they owe.

    `name` is their label in the guild, or null if the site's owner hid it. A deleted account's is `Somebody`.
    """

    gold: int
    balance: int
    you: bool
    member: bool


class MoreView(Struct):
    """For each list that goes on, a `cursor` for its own route.

    Your debts go on at `debts`, with your tag as `from` or as `to`.
    """

    totals: str | None
    debts: str | None
    you_owe: str | None
    owed_to_you: str | None
    pairs: str | None


class LedgerView(Struct):
    """`version` counts the entries. `debts` are the open debts, and `you_owe` and `owed_to_you` the caller's.

    `totals` has up to 1,000, and `people` anybody else who is named. `pairs` has those who met most first.
    `latest` has the lines of the last 20 entries, the newest first. `officer` says whether the caller is one.
    """

    version: int
    officer: bool
    totals: list[TotalView]
    debts: list[LedgerDebtView]
    you_owe: list[LedgerDebtView]
    owed_to_you: list[LedgerDebtView]
    pairs: list[PairView]
    latest: list[LineView]
    people: list[GuildPersonView]
    next: MoreView


class TotalsView(Struct):
    version: int
    totals: list[TotalView]
    next: str | None


class DebtsView(Struct):
    version: int
    debts: list[LedgerDebtView]
    people: list[GuildPersonView]
    next: str | None


class PairsView(Struct):
    version: int
    pairs: list[PairView]
    people: list[GuildPersonView]
    next: str | None


class HistoryView(Struct):
    """The newest comes first."""

    version: int
    entries: list[LedgerEntryView]
    people: list[GuildPersonView]
    next: str | None
