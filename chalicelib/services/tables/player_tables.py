"""One player's tables: finding them again, and what signing in, deleting or hiding the player does to them."""

from functools import partial
from typing import NamedTuple

from chalicelib.auth.tokens import Caller
from chalicelib.db.tables import PlayerTableItem, TableItem, player_tables
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.common.context import Context
from chalicelib.services.common.players import check_token
from chalicelib.services.ledger import guild_games
from chalicelib.services.tables import changes, seat_index, seating
from chalicelib.services.tables.access import find, ids_of
from chalicelib.services.tables.clock import catch_up
from chalicelib.services.tables.table import Table
from chalicelib.services.tables.table_state import TableState, table_state

MOST_TABLES_READ = 20


class OwnTables(NamedTuple):
    seated: list[TableState]
    lost_by_absence: list[TableState]


def own_tables(context: Context, caller: Caller) -> OwnTables:
    """The latest change comes first. It writes nothing, so it meets no deadline."""
    check_token(context, caller)
    now, ids = context.now(), ids_of(caller)
    entries = sorted(player_tables(context.store, caller.id), key=lambda entry: entry.listed_at, reverse=True)
    keys = [TableItem.key(entry.table_id) for entry in entries if not entry.expired(now)][:MOST_TABLES_READ]
    items = sorted(context.store.get_many(keys).values(), key=lambda item: item.ttl, reverse=True)
    tables = [Table(context, item, now) for item in items if not item.expired(now)]
    seated = [table for table in tables if table.seats_of(ids)]
    lost = [table for table in tables if ids.intersection(table.item.absentees) and table not in seated]
    return OwnTables(*([table_state(context, each, ids) for each in part] for part in (seated, lost)))


def release(context: Context, uow: UnitOfWork, entry: PlayerTableItem, account: str | None) -> None:
    """Gives the player's seats to the account that they signed in to. With none, the player was deleted."""
    if (table := find(context, uow, entry.table_id)) is None:
        return
    if account is None:
        catch_up(table)
        seating.forget_player(table, entry.player_id)
    else:
        seating.hand_over(table, entry.player_id, account)
        uow.put(entry.copy_to(PlayerTableItem.key(account, entry.table_id)))
        seat_index.mark_hidden(uow, table, [account])
    _save(uow, table)


def update_name(context: Context, player_id: str) -> None:
    """Hides the player's name at each of their tables, or shows it again, as their account now says."""

    def work(uow: UnitOfWork, table_id: str) -> None:
        table = find(context, uow, table_id)
        if table is not None and seat_index.mark_hidden(uow, table, [player_id]):
            table.note()
            _save(uow, table)

    for entry in player_tables(context.store, player_id):
        context.transact(partial(work, table_id=entry.table_id))


def _save(uow: UnitOfWork, table: Table) -> None:
    """This is no play, so the table lives no longer for it."""
    guild_games.update(uow, table)
    table.save(uow, until=table.item.ttl)
    changes.announce(uow, table, table.read_at_version)
