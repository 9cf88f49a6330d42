"""What signing in, deleting or hiding a player does at their tables. It is no play, so they live no longer for it."""

from functools import partial

from chalicelib.db.tables import PlayerTableItem, player_tables
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.common.context import Context
from chalicelib.services.play.tables import save
from chalicelib.services.tables import leaving, reading, seat_index, seating
from chalicelib.services.tables.clock import catch_up
from chalicelib.services.tables.pushing import push
from chalicelib.services.tables.table import Table


def release(context: Context, uow: UnitOfWork, entry: PlayerTableItem, account: str | None) -> Table | None:
    """Gives the player's seats to the account that they signed in to. With none, the player was deleted.

    Returns the table, to be pushed.
    """
    if (table := reading.find(context, uow, entry.table_id)) is None:
        return None
    if account is None:
        catch_up(table)
        leaving.forget_player(table, entry.player_id)
    else:
        seating.hand_over(table, entry.player_id, account)
        uow.put(entry.copy_to(PlayerTableItem.key(account, entry.table_id)))
        seat_index.mark_hidden(uow, table, [account])
    save(uow, table, until=table.item.ttl)
    return table


def update_name(context: Context, player_id: str) -> None:
    """Hides the player's name at each of their tables, or shows it again, as their account now says."""

    def work(uow: UnitOfWork, table_id: str) -> Table | None:
        table = reading.find(context, uow, table_id)
        if table is None or not seat_index.mark_hidden(uow, table, [player_id]):
            return None
        table.raise_version()
        save(uow, table, until=table.item.ttl)
        return table

    for entry in player_tables(context.store, player_id):
        if (table := context.transact(partial(work, table_id=entry.table_id))) is not None:
            push(table)
