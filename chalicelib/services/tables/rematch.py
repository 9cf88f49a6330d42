"""Asking for another game, and what happens when not everybody answers."""

from datetime import timedelta

from chalicelib.engine.deuces.rules import MIN_SEATS
from chalicelib.services.tables.matches import GameKind
from chalicelib.services.tables.table import Table

REMATCH_TIMEOUT = timedelta(seconds=60)


def ask(table: Table, places: list[int]) -> None:
    if table.item.clock_until is None:
        _withdraw(table)  # A table in format 1 may hold an offer of any age, with no countdown.
        table.set_clock(table.wait(REMATCH_TIMEOUT))
    for place in places:
        table.seats[place].wants_rematch = True
    table.note()
    if _waits_for_nobody(table):
        _play_again(table)


def reopen(table: Table, places: list[int]) -> None:
    for place in places:
        table.seats[place].wants_rematch = True
    _play_again(table, by_the_lobby=True)


def after_leaving(table: Table) -> None:
    """Whoever is left alone keeps the result in front of them, and may reopen the table by asking again."""
    if not any(seat.wants_rematch for seat in table.people) or len({seat.player for seat in table.people}) == 1:
        _withdraw(table)
    elif _waits_for_nobody(table):
        _play_again(table)


def time_out(table: Table) -> None:
    """The lobby reopens if there are enough for a game. Otherwise the offer lapses."""
    if _has_enough(table):
        _play_again(table)
    else:
        _withdraw(table)
        table.note()


def _has_enough(table: Table) -> bool:
    return sum(bool(seat.bot or seat.wants_rematch) for seat in table.seats if not seat.left) >= MIN_SEATS


def _waits_for_nobody(table: Table) -> bool:
    """Somebody who is away is waited for only if there is no game without them."""
    silent = [seat for seat in table.people if not seat.wants_rematch]
    return not silent or (all(map(table.is_away, silent)) and _has_enough(table))


def _withdraw(table: Table) -> None:
    for seat in table.seats:
        seat.wants_rematch = False
    table.set_clock(None)


def _play_again(table: Table, *, by_the_lobby: bool = False) -> None:
    """DEUCE$ by link goes through the lobby, for latecomers. So does any table with a seat empty or undecided."""
    everybody = all(not seat.left and (seat.bot or seat.wants_rematch) for seat in table.taken)
    table.free([place for place, seat in enumerate(table.seats) if seat.left])
    for seat in table.people:
        seat.missed, seat.undecided = 0, not seat.wants_rematch
    _withdraw(table)
    if everybody and not by_the_lobby and (table.item.game == GameKind.DEATHROLL or not table.shared):
        table.start()
        return
    table.match = None
    table.expect_host()
    if table.people[0].undecided:
        table.item.host_until = table.at  # The others have waited a minute for the host already.
    table.note()
