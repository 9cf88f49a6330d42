"""Lists each player's tables, so that the player can find them again, and deleting or hiding them reaches each."""

from collections.abc import Collection

from chalicelib.db.ledgers import GuildTableItem
from chalicelib.db.players import PlayerItem
from chalicelib.db.tables import PlayerTableItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.names.shown_names import is_hidden
from chalicelib.services.tables import codes, seating
from chalicelib.services.tables.table import IDLE_LIFE, Table


def update(uow: UnitOfWork, table: Table) -> None:
    """Writes an entry when somebody sits down. About daily it renews them all, the code and the guild's entry."""
    item, players = table.item, table.newcomers
    mark_hidden(uow, table, players)
    for newcomer in (uow.get_or_new(PlayerItem.key(player)) for player in sorted(players)):
        if newcomer.signed_in:
            uow.put(newcomer)  # So that a hiding is either seen above, or comes later and finds the entry.
    if item.indexed_until is None or item.indexed_until < uow.now + IDLE_LIFE:
        players = _living_players(uow, table)
        item.indexed_until = (uow.now + 2 * IDLE_LIFE).replace(microsecond=0)
        codes.keep(uow, table)
        if item.guild is not None:
            uow.put(GuildTableItem.key(item.guild, item.id).new(ttl=item.indexed_until))
    for player in sorted(players):
        uow.put(PlayerTableItem.key(player, item.id).new(listed_at=uow.now, ttl=item.indexed_until))


def mark_hidden(uow: UnitOfWork, table: Table, players: Collection[str]) -> bool:
    """Brings the table's list of hidden names up to date for these players. Returns whether it has changed."""
    keys, before = [PlayerItem.key(player) for player in sorted(players)], set(table.item.hidden)
    uow.fetch(keys)
    hidden = {player.id for player in map(uow.get_or_new, keys) if is_hidden(player)}
    table.item.hidden = sorted((before.difference(players) | hidden) & table.known_players)
    return set(table.item.hidden) != before


def _living_players(uow: UnitOfWork, table: Table) -> set[str]:
    """Erases the names of those whose deletion found no entry, as when they were just sitting down."""
    known = table.known_players
    uow.fetch([PlayerItem.key(player) for player in sorted(known)])
    gone = {player for player in known if uow.get_or_new(PlayerItem.key(player)).gone}
    for player in sorted(gone - table.spared):
        seating.erase_name(table, player)
    return known - gone
