"""Reads a stored table. One that an earlier release wrote is brought up to date here, and nowhere else."""

from datetime import datetime

from chalicelib.db.guilds import GuildItem
from chalicelib.db.players import players_by_id
from chalicelib.db.tables import TableItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.games.deathroll import duel
from chalicelib.services.common.context import Context, is_id
from chalicelib.services.names.shown_names import is_hidden
from chalicelib.services.tables import seat_states
from chalicelib.services.tables.table import Table


def find(context: Context, uow: UnitOfWork, table_id: str) -> Table | None:
    item = uow.get(TableItem.key(table_id)) if is_id(table_id) else None
    return None if item is None or item.expired(uow.now) else read(context, item, uow.now)


def read(context: Context, item: TableItem, now: datetime) -> Table:
    """A duel that began in format 1 has no seed, and so goes on as any unsealed match does."""
    table = Table(context, item, now)
    if item.clock_until is None:  # In format 1, an offer of a rematch had no countdown, and may be of any age.
        seat_states.take(seat_states.WITHDRAW_OFFER, table.seats)
    if item.indexed_until is None or item.hidden is None:
        known = players_by_id(context.store, sorted(table.known_players)).values()
        if item.indexed_until is None:  # Format 1 listed no player's tables, so signing in has not moved their seats.
            table.spared = {player.id for player in known if player.gone and not player.deleted}
        if item.hidden is None:  # Up to format 2.
            item.hidden = [player.id for player in known if is_hidden(player)]
    if table.game is duel.DUEL and table.match is not None:  # Up to format 3, its tally could be in the match alone.
        wins = duel.wins_in(table.match)
        for seat, won, lost in zip(table.seats, wins, reversed(wins), strict=True):
            seat.wins, seat.total = won, item.wager * (won - lost)
    if item.guild is not None and item.guests is None:  # Up to format 3.
        item.guests = _has_guests(table)
    return table


def _has_guests(table: Table) -> bool | None:
    """A game of members and guests that is on leaves it open, and is entered for its members as it began."""
    if table.status == "playing" and table.item.member_seats is not None:
        return False if len(table.item.member_seats) == len(table.taken) else None
    guild = table.context.store.get(GuildItem.key(table.item.guild))
    sitting = [seat.player for seat in table.taken if table.game.for_gold or not seat.bot]
    return guild is None or len(set(sitting).intersection(guild.player_ids)) < len(sitting)
