"""Asking for another game, and what happens when not everybody answers."""

from datetime import timedelta

from chalicelib.services.tables import latecomers, seat_states
from chalicelib.services.tables.table import FEWEST_SEATS, Table

REMATCH_TIMEOUT = timedelta(seconds=60)


def ask(table: Table, places: list[int]) -> None:
    if table.item.clock_until is None:
        table.set_clock(table.wait(REMATCH_TIMEOUT))
    seat_states.take(seat_states.ASK_FOR_REMATCH, table.seats_at(places))
    table.raise_version()
    if _waits_for_nobody(table):
        _play_again(table)


def reopen(table: Table, places: list[int]) -> None:
    seat_states.take(seat_states.ASK_FOR_REMATCH, table.seats_at(places))
    _play_again(table, by_the_lobby=True)


def after_leaving(table: Table) -> None:
    """Whoever is left alone keeps the result in front of them, and may reopen the table by asking again."""
    if not any(seat.state.wants_rematch for seat in table.people) or len({seat.player for seat in table.people}) == 1:
        _withdraw(table)
    elif _waits_for_nobody(table):
        _play_again(table)


def time_out(table: Table) -> None:
    """The lobby reopens if there are enough for a game. Otherwise the offer lapses."""
    if _has_enough(table):
        _play_again(table)
    else:
        _withdraw(table)
        table.raise_version()


def _has_enough(table: Table) -> bool:
    willing = sum(bool(seat.bot or seat.state.wants_rematch) for seat in table.seats if not seat.state.left)
    return willing + min(len(table.item.waiting), table.game.most_seats - len(table.taken)) >= FEWEST_SEATS


def _waits_for_nobody(table: Table) -> bool:
    """Somebody who is away is waited for only if there is no game without them."""
    silent = [seat for seat in table.people if not seat.state.wants_rematch]
    return not silent or (all(map(table.is_away, silent)) and _has_enough(table))


def _withdraw(table: Table) -> None:
    seat_states.take(seat_states.WITHDRAW_OFFER, table.seats)
    table.set_clock(None)


def _play_again(table: Table, *, by_the_lobby: bool = False) -> None:
    """It goes through the lobby if a seat is empty or undecided, or if the game would have latecomers join by link."""
    everybody = all(not seat.state.left and (seat.bot or seat.state.wants_rematch) for seat in table.taken)
    table.free([seat for seat in table.seats if seat.state.left])
    seat_states.take(seat_states.PLAY_AGAIN, table.people)
    for seat in table.people:
        seat.missed = 0
    table.set_clock(None)
    latecomers.deal_in(table)
    if everybody and not by_the_lobby and not (table.game.rematch_by_lobby and table.shared):
        table.start()
        return
    table.match = None
    table.expect_host()
    if table.people[0].state.undecided:
        table.item.host_until = table.at  # The others have waited a minute for the host already.
    table.raise_version()
