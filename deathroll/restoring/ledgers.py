"""Has a ledger added up again if its rows are not what its entries give, as in a backup that is not of one moment."""

from functools import partial

from chalicelib.db.item import Item
from chalicelib.db.ledgers import DebtItem, EntryItem, LedgerItem, PairItem, PostedItem, TotalItem, VoidItem
from chalicelib.db.store import Store, query_all
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.engine.ledger import FIRST_SHEET, Sums, as_debt
from chalicelib.services.common.context import Context
from chalicelib.services.ledger import entries, rows
from deathroll.backup import Backup

DELETE_PAGE = 90


def mend(context: Context, saved: Backup) -> None:
    for ledger in saved.items_of(LedgerItem):
        if ledger.totals is None:
            items = query_all(context.store, EntryItem, ledger.pk)
            if not _adds_up(context.store, ledger, items):
                _start_again(context, ledger, items)


def _adds_up(store: Store, ledger: LedgerItem, items: list[EntryItem]) -> bool:
    posted = store.get(PostedItem.key(ledger.id)) or PostedItem()
    sums, done = Sums(), sum(item.part_name <= (posted.last or "") for item in items)
    for place, entry in enumerate(map(entries.entry_in, items[: done + 1])):
        for line in entry.lines[: None if place < done else posted.lines]:
            sums.add(entry, line)
    debts = [(sheet, as_debt(one, other, gold)) for (sheet, one, other), gold in sums.debts.items() if gold]
    expected = (
        _sheet_of(items),
        {key.sk: debt.gold for sheet, debt in debts for key in rows.debt_keys(ledger.id, sheet, *debt[:2])},
        {player: (sums.gold[player], balance) for player, balance in sums.balances.items()},
        {item.number for item in items if item.undoes},
    )
    return posted.entries <= ledger.entries and expected == (
        ledger.sheet,
        {item.sk: item.gold for item in query_all(store, DebtItem, ledger.pk)},
        {item.part_name: (item.gold, item.balance) for item in query_all(store, TotalItem, ledger.pk)},
        {item.voided_by for item in query_all(store, VoidItem, ledger.pk)},
    )


def _start_again(context: Context, ledger: LedgerItem, items: list[EntryItem]) -> None:
    voids = {item.number for item in items if item.undoes}
    stale: list[Item] = [item for item in query_all(context.store, VoidItem, ledger.pk) if item.voided_by not in voids]
    for model in (DebtItem, PairItem, PostedItem, TotalItem):
        stale += query_all(context.store, model, ledger.pk)

    def work(page: list[Item], uow: UnitOfWork) -> None:
        head = uow.get_or_new(LedgerItem.key(ledger.id))
        head.sheet = _sheet_of(items)
        head.set_due(uow.now)
        uow.put(head)
        for item in page:
            uow.delete(item)

    for start in range(0, len(stale) or 1, DELETE_PAGE):
        context.transact(partial(work, stale[start : start + DELETE_PAGE]))


def _sheet_of(items: list[EntryItem]) -> int:
    return (items[-1].sheet if items else None) or FIRST_SHEET
