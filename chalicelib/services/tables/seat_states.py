"""How a seat goes from one state to the next. No other module sets one."""

from collections.abc import Iterable, Mapping

from chalicelib.db.seats import Seat, SeatState

Step = Mapping[SeatState, SeatState]

_HERE = (SeatState.SEATED, SeatState.WANTS_REMATCH, SeatState.UNDECIDED)

ASK_FOR_REMATCH: Step = {SeatState.SEATED: SeatState.WANTS_REMATCH}
WITHDRAW_OFFER: Step = {SeatState.WANTS_REMATCH: SeatState.SEATED}
PLAY_AGAIN: Step = {SeatState.WANTS_REMATCH: SeatState.SEATED, SeatState.SEATED: SeatState.UNDECIDED}
CONFIRM: Step = {SeatState.UNDECIDED: SeatState.SEATED}
LEAVE: Step = dict.fromkeys(_HERE, SeatState.LEFT)
REMOVE: Step = dict.fromkeys(_HERE, SeatState.REMOVED)
LET_BACK: Step = {SeatState.REMOVED: SeatState.SEATED}
FREE: Step = {**dict.fromkeys((*_HERE, SeatState.LEFT), SeatState.FORMER), SeatState.REMOVED: SeatState.FORMER_REMOVED}


def take(step: Step, seats: Iterable[Seat]) -> None:
    """A seat in a state that the step does not name stays as it is."""
    for seat in seats:
        seat.state = step.get(seat.state, seat.state)
