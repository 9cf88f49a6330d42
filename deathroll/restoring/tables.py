"""The tables in a backup."""

from chalicelib.db.tables import TableItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.common.context import Context
from chalicelib.services.tables import fairness, reading, seating


def seal_again(context: Context, table_id: str) -> None:
    """Every sealed game that has not ended gets a new key."""

    def work(uow: UnitOfWork) -> None:
        item = uow.get(TableItem.key(table_id))
        if item is None or not (table := reading.read(context, item, uow.now)).game.sealed:
            return
        if table.status == "playing" and item.seed is not None:
            seating.call_off(table)
        fairness.change_salt(item, context.new_id())
        item.restored_at = uow.now
        table.save(uow, until=item.ttl)

    context.transact(work)
