"""Finds one player's tables again."""

from datetime import timedelta

from chalicelib.auth.tokens import Caller
from chalicelib.db.tables import TableItem, player_tables
from chalicelib.services.common.context import Context
from chalicelib.services.common.players import check_token
from chalicelib.services.tables import reading
from chalicelib.services.tables.showing import ids_of
from chalicelib.services.tables.table import Table, is_still
from chalicelib.services.tables.views import TableSummaryView, TablesView

MOST_TABLES_READ = 20
DESERTED_AFTER = timedelta(minutes=5)  # Any open page, even a hidden one, meets a deadline sooner.


def own_tables(context: Context, caller: Caller) -> TablesView:
    """It writes nothing, so it meets no deadline."""
    check_token(context, caller)
    now, ids = context.now(), ids_of(caller)
    entries = sorted(player_tables(context.store, caller.id), key=lambda entry: entry.listed_at, reverse=True)
    keys = [TableItem.key(entry.table_id) for entry in entries if not entry.expired(now)][:MOST_TABLES_READ]
    items = sorted(context.store.get_many(keys).values(), key=lambda item: item.ttl, reverse=True)
    tables = [reading.read(context, item, now) for item in items if not item.expired(now)]
    seated = [table for table in tables if table.places_of(ids) or table.waiting_of(ids)]
    lost = [table for table in tables if ids.intersection(table.item.absentees) and table not in seated]
    return TablesView(*([_summary(table, ids) for table in part] for part in (seated, lost)))


def _summary(table: Table, ids: set[str]) -> TableSummaryView:
    game, owned = table.game, [seat.player in ids for seat in table.taken if not seat.bot]
    yours, others = owned.count(True), owned.count(False)
    return TableSummaryView(table.item.id, game.name, table.status, yours, others, game.format, _is_idle(table))


def _is_idle(table: Table) -> bool:
    deadline = table.item.clock_until
    deserted = table.status == "playing" and deadline is not None and deadline + DESERTED_AFTER < table.at
    return deserted or is_still(table.item, table.at)
