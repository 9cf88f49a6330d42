"""The list of those who have asked for a seat in the next game, and dealing them in."""

from collections.abc import Collection
from datetime import timedelta

from chalicelib.db.tables import Latecomer
from chalicelib.services.names import typed_names
from chalicelib.services.tables import options, seating
from chalicelib.services.tables.table import Table

# From the end of the game, or from asking if that is later. Whoever has walked away must not be staked hours on.
LAPSES_AFTER = timedelta(minutes=10)


def add(table: Table, player: str, name: str | None, usual: str | None, seed: str | None) -> None:
    """With no `name` they go by that of the row which they left, or else by their `usual` one."""
    rows = table.seats + table.item.waiting
    earlier = (seat.name for seat in table.seats if seat.player == player)
    name = name or next(earlier, usual) or typed_names.nameless([row.name for row in rows])
    table.item.waiting.append(Latecomer(player, name, seed or "", table.at))
    table.newcomers.add(player)
    table.raise_version()


def renew(table: Table, own: list[Latecomer], seed: str | None) -> None:
    """It is no move, so the version stays."""
    for each in own:
        each.since, each.extended, each.seed = table.at, False, seed or each.seed
        table.changed = True


def drop(table: Table, players: Collection[str]) -> None:
    _keep(table, [each for each in table.item.waiting if each.player not in players])


def drop_lapsed(table: Table) -> None:
    """All of them, if nobody is left to play with. A clock that was set back keeps no request alive."""
    if table.item.waiting and table.status != "playing":
        fresh = [each for each in table.item.waiting if abs(table.at - each.since) < LAPSES_AFTER]
        _keep(table, fresh if table.people else [])


def deal_in(table: Table) -> None:
    """Between games, in order and while there is room. The caller raises the version."""
    for each in list(table.item.waiting):
        if len(table.taken) < table.game.most_seats and options.has_a_row(table, each.player, each.name):
            table.item.waiting.remove(each)
            seating.seat_person(table, each.player, each.name)
            seating.offer_seed(table, [len(table.seats) - 1], each.seed)


def _keep(table: Table, kept: list[Latecomer]) -> None:
    if kept != table.item.waiting:
        table.item.waiting = kept
        table.raise_version()
