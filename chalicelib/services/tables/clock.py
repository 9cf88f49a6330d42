"""Plays out a table's deadlines that have passed. Whoever next reads the table does this."""

from datetime import timedelta

from chalicelib.engine import deuces
from chalicelib.services.tables import rematch, seating
from chalicelib.services.tables.matches import ROLL, GameKind
from chalicelib.services.tables.move_log import Forced
from chalicelib.services.tables.table import HOST_TIMEOUT, LONGEST_LEAD, Table

DEUCES_ROLLS_FOR_THE_ABSENT = 3
ASKED_AGAIN = "asked again"


def catch_up(table: Table) -> None:
    """At Deathroll each deadline is met at its own time, which changes no result and soon ends a deserted game.

    At DEUCE$ absence costs a seat, and nobody may have been able to reach the table. So the next countdown starts now.
    """
    now = table.at
    _follow_a_clock_set_back(table)
    while (deadline := table.item.clock_until) is not None and deadline <= now:
        table.at = deadline if table.item.game == GameKind.DEATHROLL else now
        _time_out(table)
    table.at = now


def _follow_a_clock_set_back(table: Table) -> None:
    """Or whoever is absent would hold the table up until the clock had come round again."""
    item = table.item
    if item.clock_until is not None and item.clock_from > table.at + LONGEST_LEAD:
        table.set_clock(item.clock_until - item.clock_from)
        table.changed = True
    if item.host_until is not None and item.host_until > table.at + table.wait(HOST_TIMEOUT) + LONGEST_LEAD:
        table.expect_host()


def _time_out(table: Table) -> None:
    match = table.match
    if match is None or match.awaited is None:
        rematch.time_out(table)
        return
    seat, move = table.seats[match.awaited], match.absent_move
    if table.item.game == GameKind.DEUCES and move == ROLL and seat.missed >= DEUCES_ROLLS_FOR_THE_ABSENT:
        assert seat.player is not None
        table.item.absentees = [*table.item.absentees, seat.player][-table.max_seats :]
        seating.unseat(table, [match.awaited], Forced.CLOCK)
        return
    asked_again = ASKED_AGAIN, table.item.version
    if move == deuces.Move.STAY_OUT and (seat.last_move, seat.last_version) != asked_again and _went_unreached(table):
        seat.last_move, seat.last_version = asked_again  # Staying out is for good, so they are asked once more.
        table.changed = True
    else:
        seat.missed += move == ROLL
        # As the seat's own, so that the same move arriving a moment late is a repeat and no error.
        seat.last_move, seat.last_version = move, table.item.version
        table.play(match.awaited, move, Forced.CLOCK)
    table.carry_on()


def _went_unreached(table: Table) -> bool:
    """Any open page asks within seconds of a deadline."""
    return bool(table.at - table.item.clock_until > timedelta(seconds=table.item.turn_seconds))
