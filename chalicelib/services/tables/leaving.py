"""Leaving a seat, and being removed from it."""

from chalicelib.db.seats import Seat
from chalicelib.db.tables import Removal
from chalicelib.games.moves import TableMove
from chalicelib.services.tables import latecomers, rematch, seat_states, seating
from chalicelib.services.tables.move_log import Forced
from chalicelib.services.tables.table import Table

KEPT_REMOVALS = 32


def unseat(table: Table, places: list[int], forced: Forced | None = None) -> None:
    """Before the start a seat is freed. After it the row stays, with its chips, and a game that is on is lost."""
    if table.match is None:
        _free(table, table.seats_at(places))
        return
    was_on = bool(table.awaited)
    seat_states.take(seat_states.LEAVE, table.seats_at(places))
    for place in places:
        if TableMove.LEAVE in table.game.allowed(table.match, place):
            table.play(place, TableMove.LEAVE, forced)
        else:
            table.raise_version()
    _go_on_without(table, was_on=was_on)


def remove(table: Table, places: list[int]) -> None:
    """Takes one person's seats, or a bot's, and bars the person. The table plays those seats to the end of the game."""
    first = table.seats[places[0]]
    if first.player is not None:
        others = [removal for removal in table.item.removals if removal.player != first.player]
        table.item.removals = [*others, Removal(table.item.version, first.player, first.name)][-KEPT_REMOVALS:]
        latecomers.drop(table, [first.player])
    if table.match is None:
        _free(table, table.seats_at(places))
        return
    seat_states.take(seat_states.REMOVE, table.seats_at(places))
    table.raise_version()
    _go_on_without(table, was_on=bool(table.awaited))


def call_off(table: Table) -> None:
    """Back to the lobby, as if the game that is on had not started."""
    for seat in table.seats:
        seat.missed = 0
    table.match, table.item.member_seats = None, None
    table.item.games -= 1
    table.item.set_due(None)
    table.set_clock(None)
    _free(table, [seat for seat in table.seats if seat.state.left])
    table.expect_host()


def forget_player(table: Table, player: str) -> None:
    """A deleted player leaves, and their name is erased."""
    seating.erase_name(table, player)
    latecomers.drop(table, [player])
    if places := table.places_of([player]):
        unseat(table, places)


def _go_on_without(table: Table, *, was_on: bool) -> None:
    if was_on:
        table.carry_on()
    else:
        rematch.after_leaving(table)
    latecomers.drop_lapsed(table)


def _free(table: Table, seats: list[Seat]) -> None:
    host = table.host
    table.free(seats)
    if table.people:
        latecomers.deal_in(table)
    table.item.closed = not table.people
    if table.host != host:
        table.expect_host()
    latecomers.drop_lapsed(table)
    table.raise_version()
