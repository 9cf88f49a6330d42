"""One step of adding a ledger's entries up into its totals, debts, pairs and history.

A big game changes more rows than a transaction holds. Each step notes how far it got in the same write, so every line
counts once.
"""

from chalicelib.db.item import Key
from chalicelib.db.ledgers import EntryItem, HistoryItem, LedgerItem, PostedItem, TotalItem, WinsItem
from chalicelib.db.store import Store
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.engine import ledger as rules
from chalicelib.engine.ledger import Sums
from chalicelib.services.ledger import entries, rows

# A transaction takes 100 writes. One is `posted`, and a line adds up to 13.
ENOUGH_WRITES = 86
ENTRIES_IN_A_READ = 20


def carry_over(store: Store, uow: UnitOfWork, ledger: LedgerItem) -> None:
    """A ledger from before format 4 starts with the settling up that it showed. All else follows from its entries."""
    ledger.set_due(ledger.due_at or uow.now)
    uow.put(ledger)
    if wins := store.query(WinsItem, ledger.pk, limit=ENOUGH_WRITES):
        for item in wins:
            uow.delete(item)
        return
    opening = rules.carried_over({player: total.balance for player, total in ledger.totals.items()})
    entries.put(uow, ledger, opening, ledger.totals_at or ledger.entries, first_part=1)
    ledger.totals = ledger.totals_at = None


def add_up(store: Store, uow: UnitOfWork, ledger: LedgerItem, posted: PostedItem) -> None:
    sums, history = _next_lines(store, ledger, posted)
    uow.put(posted)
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
        _change_debt(uow, posted, sheet, first, second, change)
    for (first, second), games in sums.records.items():
        before = rows.record_in(uow.get(rows.pair_key(guild_id, first, second)), first)
        for item in rows.pair_items(guild_id, first, second, before):
            uow.delete(item)
        for item in rows.pair_items(guild_id, first, second, before.plus(games)):
            uow.put(item)
    for key in sorted(history):
        uow.put(key.new())


def _next_lines(store: Store, ledger: LedgerItem, posted: PostedItem) -> tuple[Sums, set[Key[HistoryItem]]]:
    """As many as one write can hold. It moves `posted` past them."""
    sums, history = Sums(), set[Key[HistoryItem]]()
    after = EntryItem.key(ledger.id, posted.last).sk if posted.last else None
    found = store.query(EntryItem, ledger.pk, limit=ENTRIES_IN_A_READ, after=after)
    # A query may see only a part of a write that is under way.
    items, posted.whole = [item for item in found if item.number <= ledger.entries], False

    def is_full() -> bool:
        return len(sums.balances) + 4 * (len(sums.debts) + len(sums.records)) + len(history) > ENOUGH_WRITES

    for item in items:
        if is_full():
            return sums, history
        entry = entries.entry_in(item)
        if entry.is_about_everybody:
            history.add(rows.history_key(ledger.id, rows.EVERYBODY, item.part_name))
        for line in entry.lines[posted.lines :]:
            if is_full():
                return sums, history
            sums.add(entry, line)
            if not entry.is_about_everybody:
                history.update(rows.history_key(ledger.id, each, item.part_name) for each in rows.subjects(line))
            posted.lines += 1
        posted.last, posted.lines = item.part_name, 0
    if len(items) < ENTRIES_IN_A_READ:
        posted.whole, posted.entries, posted.sheet = True, ledger.entries, ledger.sheet
    return sums, history


def _change_debt(uow: UnitOfWork, posted: PostedItem, sheet: int, first: str, second: str, change: int) -> None:
    gold, numbers = change, {}
    for payer, payee, sign in ((first, second, 1), (second, first, -1)):
        keys = rows.debt_keys(posted.id, sheet, payer, payee)
        if (item := uow.get(keys[0])) is not None:
            gold, numbers[payer] = gold + sign * item.gold, item.number
            for key in keys:
                uow.delete(key.new())
    if gold:
        debt = rules.as_debt(first, second, gold)
        posted.debts_opened += debt.payer not in numbers
        for key in rows.debt_keys(posted.id, sheet, debt.payer, debt.payee):
            uow.put(key.new(**debt._asdict(), number=numbers.get(debt.payer, posted.debts_opened)))
