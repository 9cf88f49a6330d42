"""The tables in a backup."""

from chalicelib.db.tables import TableItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.common.context import Context
from chalicelib.services.tables import fairness, seating
from chalicelib.services.tables.matches import GameKind
from chalicelib.services.tables.table import Table


def seal_again(context: Context, table_id: str) -> None:
    """Every game of Deathroll that has not ended gets a new key. DEUCE$ has none, nor has a duel of format 1."""

    def work(uow: UnitOfWork) -> None:
        item = uow.get(TableItem.key(table_id))
        if item is None or item.game != GameKind.DEATHROLL:
            return
        table = Table(context, item, uow.now)
        if table.status == "playing" and item.seed is not None:
            seating.call_off(table)
        fairness.change_salt(item, context.new_id())
        item.restored_at = uow.now
        table.save(uow, until=item.ttl)

    context.transact(work)
