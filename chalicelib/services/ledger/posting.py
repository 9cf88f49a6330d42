"""Adds entries up into the totals, debts, pairs and history. The sweep does it, or whoever opens the ledger first.

A big game changes more rows than a transaction holds, so it goes in steps. Each moves the ledger's bookmark in the same
write, so every line counts once.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from threading import RLock

from chalicelib.db.guilds import GuildItem
from chalicelib.db.item import Key
from chalicelib.db.ledgers import EntryItem, HistoryItem, LedgerItem, TotalItem, WinsItem
from chalicelib.db.store import Store
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.engine import ledger as rules
from chalicelib.engine.ledger import Sums
from chalicelib.errors import CatchingUpError
from chalicelib.services.common.context import Context, OverdueError
from chalicelib.services.guilds import labels
from chalicelib.services.ledger import entries, rows

# A transaction takes 100 writes. One is the ledger's, and a line adds up to 13.
ENOUGH_WRITES = 86
ENTRIES_IN_A_READ = 20
SECONDS_IN_A_REQUEST = 8
CATCHING_UP = "The ledger is being brought up to date, which can take a minute. Nothing is lost."


def check_posted(context: Context, uow: UnitOfWork, ledger: LedgerItem) -> None:
    """Has every entry added up before the use case goes on."""
    if _is_behind(ledger):
        raise OverdueError(uow.now, lambda _: catch_up(context, ledger.id))


@contextmanager
def in_turn(context: Context, guild_id: str) -> Iterator[None]:
    """One process's requests queue for a ledger. Racing is as safe, but the losers do all their work again."""
    lock = context.ledger_locks.setdefault(guild_id, RLock())
    if not lock.acquire(timeout=SECONDS_IN_A_REQUEST):
        raise CatchingUpError(CATCHING_UP)
    try:
        yield
    finally:
        lock.release()


def sweep_step(context: Context, guild_id: str) -> bool:
    with context.ledger_locks.setdefault(guild_id, RLock()):
        return context.transact(partial(_step, context, guild_id))


def catch_up(context: Context, guild_id: str) -> None:
    until = time.monotonic() + SECONDS_IN_A_REQUEST
    with in_turn(context, guild_id):
        while not sweep_step(context, guild_id):
            if time.monotonic() >= until:
                raise CatchingUpError(CATCHING_UP)


def _is_behind(ledger: LedgerItem) -> bool:
    """It does not go by the time, so a clock that is set back hides no entry."""
    return ledger.due_at is not None or ledger.totals is not None


def _step(context: Context, guild_id: str, uow: UnitOfWork) -> bool:
    """Returns whether nothing is left to do."""
    ledger = uow.get(LedgerItem.key(guild_id))
    if ledger is None or not _is_behind(ledger):
        return True
    if ledger.totals is None:
        _post(context.store, uow, ledger)
    elif (guild := uow.get(GuildItem.key(guild_id))) is None or not guild.members:
        return True
    else:
        labels.check_given(context, uow, guild)  # That needs the totals, to know who has left.
        _carry_over(context.store, uow, ledger)
    uow.put(ledger)
    return not _is_behind(ledger)


def _carry_over(store: Store, uow: UnitOfWork, ledger: LedgerItem) -> None:
    """A ledger from before format 4 starts with the settling up that it showed. All else follows from its entries."""
    ledger.set_due(ledger.due_at or uow.now)
    if wins := store.query(WinsItem, ledger.pk, limit=ENOUGH_WRITES):
        for item in wins:
            uow.delete(item)
        return
    opening = rules.carried_over({player: total.balance for player, total in ledger.totals.items()})
    entries.put(uow, ledger, opening, ledger.totals_at or ledger.entries, first_part=1)
    ledger.totals = ledger.totals_at = None


def _post(store: Store, uow: UnitOfWork, ledger: LedgerItem) -> None:
    sums, history = _next_lines(store, ledger)
    guild_id = ledger.id
    both_ways = [(sheet, *way) for sheet, one, other in sums.debts for way in ((one, other), (other, one))]
    uow.fetch(
        [
            *(TotalItem.key(guild_id, player) for player in sums.balances),
            *(rows.debt_keys(guild_id, *debt)[0] for debt in both_ways),
            *(rows.pair_key(guild_id, *pair) for pair in sums.records),
        ]
    )
    for player, change in sums.balances.items():
        total = uow.get_or_new(TotalItem.key(guild_id, player))
        total.gold, total.balance = total.gold + sums.gold[player], total.balance + change
        uow.put(total)
    for (sheet, first, second), change in sums.debts.items():
        _change_debt(uow, ledger, sheet, first, second, change)
    for (first, second), games in sums.records.items():
        before = rows.record_in(uow.get(rows.pair_key(guild_id, first, second)), first)
        for item in rows.pair_items(guild_id, first, second, before):
            uow.delete(item)
        for item in rows.pair_items(guild_id, first, second, before.plus(games)):
            uow.put(item)
    for key in sorted(history):
        uow.put(key.new())


def _next_lines(store: Store, ledger: LedgerItem) -> tuple[Sums, set[Key[HistoryItem]]]:
    """As many as one write can hold. It moves the ledger's bookmark past them."""
    sums, history = Sums(), set[Key[HistoryItem]]()
    after = EntryItem.key(ledger.id, ledger.posted).sk if ledger.posted else None
    items = store.query(EntryItem, ledger.pk, limit=ENTRIES_IN_A_READ, after=after)

    def is_full() -> bool:
        return len(sums.balances) + 4 * (len(sums.debts) + len(sums.records)) + len(history) > ENOUGH_WRITES

    for item in items:
        if is_full():
            return sums, history
        entry = entries.entry_in(item)
        if entry.is_about_everybody:
            history.add(rows.history_key(ledger.id, rows.EVERYBODY, item.part_name))
        for line in entry.lines[ledger.posted_lines :]:
            if is_full():
                return sums, history
            sums.add(entry, line)
            if not entry.is_about_everybody:
                history.update(rows.history_key(ledger.id, each, item.part_name) for each in rows.subjects(line))
            ledger.posted_lines += 1
        ledger.posted, ledger.posted_lines = item.part_name, 0
    if len(items) < ENTRIES_IN_A_READ:
        ledger.set_due(None)
    return sums, history


def _change_debt(uow: UnitOfWork, ledger: LedgerItem, sheet: int, first: str, second: str, change: int) -> None:
    gold, numbers = change, {}
    for payer, payee, sign in ((first, second, 1), (second, first, -1)):
        keys = rows.debt_keys(ledger.id, sheet, payer, payee)
        if (item := uow.get(keys[0])) is not None:
            gold, numbers[payer] = gold + sign * item.gold, item.number
            for key in keys:
                uow.delete(key.new())
    if gold:
        debt = rules.as_debt(first, second, gold)
        ledger.debts_opened += debt.payer not in numbers
        for key in rows.debt_keys(ledger.id, sheet, debt.payer, debt.payee):
            uow.put(key.new(**debt._asdict(), number=numbers.get(debt.payer, ledger.debts_opened)))
