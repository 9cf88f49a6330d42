"""Lists a guild's tables for its members."""

from datetime import timedelta

from chalicelib.auth.tokens import Caller
from chalicelib.db.ledgers import GuildTableItem
from chalicelib.db.tables import TableItem
from chalicelib.services.common.context import Context
from chalicelib.services.guilds.visits import look
from chalicelib.services.tables import challenges, reading
from chalicelib.services.tables.showing import ids_of, table_view
from chalicelib.services.tables.table import IDLE_LIFE
from chalicelib.services.tables.views import TableView

MOST_ENTRIES = 1_000
MOST_TABLES_READ = 50
LISTED_WHILE_IDLE = timedelta(hours=2)


def tables_of(context: Context, caller: Caller | None, guild_id: str) -> list[TableView]:
    """Lobbies and games that are on, the latest change first."""
    (guild, player), now = look(context, caller, guild_id), context.now()
    entries = context.store.query(GuildTableItem, guild.pk, limit=MOST_ENTRIES)
    latest = sorted((entry for entry in entries if not entry.expired(now)), key=lambda entry: entry.ttl, reverse=True)
    items = context.store.get_many([TableItem.key(entry.table_id) for entry in latest[:MOST_TABLES_READ]]).values()
    lively = [item for item in items if item.guild == guild.id and item.ttl - IDLE_LIFE > now - LISTED_WHILE_IDLE]
    tables = [reading.read(context, item, now) for item in sorted(lively, key=lambda item: item.ttl, reverse=True)]
    return [
        table_view(table, ids_of(caller), shut_out=challenges.is_kept_from(table, player.id, player.fingerprint))
        for table in tables
        if table.status != "ended"
    ]
