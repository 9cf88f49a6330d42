"""Enters a guild table's games in the ledger, in the write that ends each, and so exactly once."""

from datetime import timedelta

from chalicelib.db.guilds import GuildItem
from chalicelib.db.ledgers import LedgerItem
from chalicelib.db.unit_of_work import UnitOfWork
from chalicelib.services.guilds import outbox
from chalicelib.services.ledger import entries
from chalicelib.services.tables.matches import Format, GameKind
from chalicelib.services.tables.results import GameResult
from chalicelib.services.tables.table import Table

SWEPT_EVERY = timedelta(minutes=10)


def update(uow: UnitOfWork, table: Table) -> None:
    """Call it with every write of a table that may have started or ended a game.

    Who counts is fixed at the start, so that neither leaving the guild nor removing a member undoes a loss.
    """
    item = table.item
    if item.guild is None or item.game != GameKind.DEATHROLL:
        return
    for result in table.results:
        _enter(uow, table, result)
        if item.game_format == Format.BRACKET and len(item.member_seats or ()) >= 2:
            _announce(uow, table, result)
        item.member_seats = None
    if table.status == "playing" and item.member_seats is None:
        item.member_seats = _member_seats(uow, table)
    if len(item.member_seats or ()) < 2:
        item.set_due(None)
    elif item.due_at is None or item.due_at <= uow.now:
        item.set_due(uow.now + SWEPT_EVERY)


def _member_seats(uow: UnitOfWork, table: Table) -> list[int]:
    """Each member's first seat. Any further one is somebody else at their device."""
    members = set(uow.get_or_new(GuildItem.key(table.item.guild)).player_ids)
    first: dict[str, int] = {}
    for place, seat in enumerate(table.seats):
        if seat.player in members and not seat.former:
            first.setdefault(seat.player, place)
    return list(first.values())


def _enter(uow: UnitOfWork, table: Table, result: GameResult) -> None:
    item = table.item
    players = {place: player for place in item.member_seats or () if (player := result.seats[place].player)}
    counted = [payment for payment in result.payments if payment.payer in players and payment.payee in players]
    if not counted:
        return
    uow.fetch([GuildItem.key(item.guild), LedgerItem.key(item.guild)])
    if uow.get_or_new(GuildItem.key(item.guild)).members:
        losses = {players[payment.payer]: payment.gold for payment in counted}
        entries.add_game(uow, item.guild, item.id, players[counted[0].payee], losses)


def _announce(uow: UnitOfWork, table: Table, result: GameResult) -> None:
    guild, payments = uow.get_or_new(GuildItem.key(table.item.guild)), result.payments
    champion, gold = result.seats[payments[0].payee], sum(payment.gold for payment in payments)
    outbox.bracket_won(uow, guild, table.item.id, champion, len(payments) + 1, gold)
