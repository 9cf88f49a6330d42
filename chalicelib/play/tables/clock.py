"""Deadlines, met by whichever request comes next. Nothing runs in the background."""

from chalicelib.play.tables import seating
from chalicelib.play.tables.matches import ROLL
from chalicelib.play.tables.reel import Forced
from chalicelib.play.tables.sitting import Sitting

ROLLS_FOR_THE_ABSENT = 3


def catch_up(sitting: Sitting) -> None:
    """Plays out every deadline that has passed, each at its own time.

    However long the table was left, that ends soon: everybody who is absent is gone after a few turns.
    """
    now = sitting.at
    while (deadline := sitting.item.clock_until) is not None and deadline <= now:
        sitting.at = deadline
        _time_out(sitting)
    sitting.at = now


def _time_out(sitting: Sitting) -> None:
    match = sitting.match
    if match is None or match.awaited is None:
        seating.settle_rematch(sitting, time_is_up=True)
        return
    seat, move = sitting.seats[match.awaited], match.absent_move
    if move == ROLL and seat.missed >= ROLLS_FOR_THE_ABSENT:
        seating.unseat(sitting, [match.awaited], Forced.CLOCK)
        return
    seat.missed += move == ROLL
    # As the seat's own, so that the same move arriving a moment late is a repeat and no error.
    seat.last_move, seat.last_version = move, sitting.item.version
    sitting.play(match.awaited, move, Forced.CLOCK)
    sitting.carry_on()
