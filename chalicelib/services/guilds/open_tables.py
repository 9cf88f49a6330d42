"""Lists a guild's tables for its members."""

from datetime import datetime
from heapq import nlargest

from chalicelib.auth.tokens import Caller
from chalicelib.db.guilds import GuildItem
from chalicelib.db.ledgers import GuildTableItem
from chalicelib.db.players import PlayerItem
from chalicelib.db.tables import TableItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.common.context import Context
from chalicelib.services.common.players import load_player
from chalicelib.services.guilds.roster import guilds_of
from chalicelib.services.guilds.visits import look
from chalicelib.services.tables import challenges, reading
from chalicelib.services.tables.showing import ids_of, table_view
from chalicelib.services.tables.table import is_still
from chalicelib.services.tables.views import TableView

MOST_ENTRIES = 1_000
MOST_OF_A_GUILD = 50
MOST_TABLES_READ = 100


def tables_of(context: Context, caller: Caller | None, guild_id: str) -> list[TableView]:
    """Lobbies and games that are on, the latest change first."""
    guild, player = look(context, caller, guild_id)
    return tables_in(context, caller, player, [guild])


def tables_for(context: Context, caller: Caller) -> list[TableView]:
    """Those of all the caller's guilds."""

    def work(uow: UnitOfWork) -> tuple[PlayerItem, list[GuildItem]]:
        player = load_player(uow, caller)
        return player, guilds_of(uow, player)

    return tables_in(context, caller, *context.transact(work))


def tables_in(context: Context, caller: Caller | None, player: PlayerItem, guilds: list[GuildItem]) -> list[TableView]:
    """The player must be a member of each. It takes a query for each guild, and one read of all their tables."""
    now, ids = context.now(), {guild.id for guild in guilds}
    entries = [
        entry
        for guild in guilds
        for entry in _latest(context.store.query(GuildTableItem, guild.pk, limit=MOST_ENTRIES), now, MOST_OF_A_GUILD)
    ]
    keys = [TableItem.key(entry.table_id) for entry in _latest(entries, now, MOST_TABLES_READ)]
    items = context.store.get_many(keys).values()
    lively = [item for item in items if item.guild in ids and not is_still(item, now)]
    tables = [reading.read(context, item, now) for item in sorted(lively, key=lambda item: item.ttl, reverse=True)]
    return [
        table_view(table, ids_of(caller), shut_out=challenges.is_kept_from(table, player.id, player.fingerprint))
        for table in tables
        if table.status != "ended"
    ]


def _latest(entries: list[GuildTableItem], now: datetime, most: int) -> list[GuildTableItem]:
    return nlargest(most, (entry for entry in entries if not entry.expired(now)), key=lambda entry: entry.ttl)
