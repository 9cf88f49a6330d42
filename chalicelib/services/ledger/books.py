"""Reads a guild's ledger, and marks payments as made."""

from datetime import datetime
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import asdict

from chalicelib.auth.tokens import Caller
from chalicelib.db.guilds import GuildItem
from chalicelib.db.ledgers import EntryItem, LedgerItem, Total, WinsItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.engine.settling import shortest_settling
from chalicelib.errors import NotAllowedError, OutOfRangeError, StaleVersionError
from chalicelib.services.common.allowances import Kind, Source, spend
from chalicelib.services.common.context import Context
from chalicelib.services.guilds import labels
from chalicelib.services.guilds.visits import Visit, visit
from chalicelib.services.ledger import entries

LATEST_ENTRIES = 20
MOST_PAIRS = 1_000
MOST_WINNERS = 10_000
ENTRIES_IN_A_PAGE = 500


class LineView(Struct):
    """Gold lost in a `game`, or a `payment` marked as made. The lines of one game share their `entry`."""

    entry: int
    time: datetime
    kind: entries.Kind
    from_: str = field(name="from")
    to: str
    gold: int


class PairView(Struct):
    """Two tags. `wins`, `losses` and `gold` are those of `ahead` against `behind`."""

    ahead: str
    behind: str
    wins: int
    losses: int
    gold: int


class TotalView(labels.GuildPersonView):
    """`gold` is won less lost, and `balance` the part of it that has not been paid: below 0, they owe.

    `name` is null if the site's owner hid it, and `Somebody` for a deleted account. A second Ann is `Ann 2`.
    """

    gold: int
    balance: int
    you: bool
    member: bool


class LedgerDebtView(Struct):
    """A payment between two tags. `yours_to_mark` says whether the caller may mark it as made."""

    from_: str = field(name="from")
    to: str
    gold: int
    yours_to_mark: bool


class LedgerView(Struct):
    """`version` counts the entries. `debts` would bring every balance to 0.

    `pairs` has up to 1,000, those who met most first. `latest` has the last 20 entries, the newest first.
    """

    version: int
    totals: list[TotalView]
    debts: list[LedgerDebtView]
    pairs: list[PairView]
    latest: list[LineView]


class Page(NamedTuple):
    """`end` is the `after` of the next page, if there is one."""

    faces: dict[str, labels.GuildPersonView]
    entries: list[EntryItem]
    end: int | None


def read(context: Context, caller: Caller | None, guild_id: str, pairs_of: str | None = None) -> LedgerView:
    visited, item = context.transact(lambda uow: _open(context, uow, caller, guild_id))
    totals = item.totals | {player: Total() for player in visited.guild.player_ids if player not in item.totals}
    # Entries and wins that came after the totals were read may name somebody who is not among them.
    later = EntryItem.key(guild_id, item.entries + 1).sk
    latest = context.store.query(EntryItem, item.pk, limit=LATEST_ENTRIES, after=later, backwards=True)
    pairs = [pair for pair in _pairs(context, visited.guild) if pair.ahead in totals and pair.behind in totals]
    you, members, shown = (
        visited.player.id,
        set(visited.guild.player_ids),
        labels.people(context.store, visited.guild, totals),
    )
    rows = [
        TotalView(**asdict(shown[tag]), **asdict(total), you=tag == you, member=tag in members)
        for tag, total in totals.items()
    ]
    debts = shortest_settling({player: total.balance for player, total in item.totals.items()})
    return LedgerView(
        version=item.entries,
        totals=sorted(rows, key=lambda total: -total.gold),
        debts=[LedgerDebtView(*debt, yours_to_mark=visited.is_officer or debt.payee == you) for debt in debts],
        pairs=[pair for pair in pairs if pairs_of in (None, pair.ahead, pair.behind)][:MOST_PAIRS],
        latest=lines_of(latest),
    )


def page(context: Context, caller: Caller | None, guild_id: str, after: int) -> Page:
    """The entries that follow number `after`, oldest first."""
    visited, item = context.transact(lambda uow: _open(context, uow, caller, guild_id))
    last = min(item.entries, after + ENTRIES_IN_A_PAGE)
    if last <= after:
        return Page({}, [], None)
    found = context.store.query(EntryItem, item.pk, limit=last - after, after=EntryItem.key(guild_id, after).sk)
    return Page(labels.people(context.store, visited.guild, item.totals), found, last if last < item.entries else None)


def mark_paid(
    context: Context,
    caller: Caller,
    guild_id: str,
    payer: str,
    payee: str,
    gold: int | None,
    version: int | None,
    source: Source | None = None,
) -> None:
    """Without `gold`, all that the one can owe the other. With `version`, it happens at most once."""

    def work(uow: UnitOfWork) -> None:
        visited, item = _open(context, uow, caller, guild_id)
        if payee != caller.id:
            visited.check_officer("or the member who is owed marks a payment as made")
        if version is not None and version != item.entries:
            if version < item.entries and _is_payment(
                uow.get(EntryItem.key(guild_id, version + 1)), payer, payee, gold
            ):
                return
            raise StaleVersionError("The ledger has changed. Look at it as it stands, and mark the payment again.")
        most = min(-item.totals.get(payer, Total()).balance, item.totals.get(payee, Total()).balance)
        if most <= 0:
            raise NotAllowedError("Nothing is owed between those two. It may have been marked as paid already.")
        if gold is not None and not 1 <= gold <= most:
            raise OutOfRangeError(f"The payment must be a whole number from 1 to {most}.")
        spend(context, uow, source, Kind.LEDGER, f"{guild_id}:{item.entries}")
        entries.add(uow, guild_id, "payment", payee, {payer: gold or most})

    context.transact(work)


def lines_of(items: list[EntryItem]) -> list[LineView]:
    return [
        LineView(item.number, item.at, entries.kind_of(item), payer, item.to, gold)
        for item in items
        for payer, gold in item.gold.items()
    ]


def _open(context: Context, uow: UnitOfWork, caller: Caller | None, guild_id: str) -> tuple[Visit, LedgerItem]:
    key = LedgerItem.key(guild_id)
    return visit(context, uow, caller, guild_id, also=[key]), uow.get_or_new(key)


def _is_payment(entry: EntryItem | None, payer: str, payee: str, gold: int | None) -> bool:
    if entry is None or entries.kind_of(entry) != "payment" or entry.to != payee:
        return False
    return payer in entry.gold and gold in (None, entry.gold[payer])


def _pairs(context: Context, guild: GuildItem) -> list[PairView]:
    """Those who have met most often come first."""
    items = context.store.query(WinsItem, guild.pk, limit=MOST_WINNERS)
    won = {(item.player_id, loser): record for item in items for loser, record in item.over.items()}
    pairs = []
    for (winner, loser), (wins, gold) in won.items():
        losses, lost = won.get((loser, winner), (0, 0))
        if (gold, wins, winner) > (lost, losses, loser):
            pairs.append(PairView(winner, loser, wins, losses, gold - lost))
    return sorted(pairs, key=lambda pair: (-pair.wins - pair.losses, -pair.gold))
