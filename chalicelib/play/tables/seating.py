"""Coming and going: taking a seat, leaving it, and who stays for a rematch."""

from datetime import timedelta

from chalicelib.deuces import CAST, Temperament
from chalicelib.play.tables import names
from chalicelib.play.tables.matches import LEAVE, GameKind
from chalicelib.play.tables.reel import Forced
from chalicelib.play.tables.sitting import Sitting
from chalicelib.store.tables import Seat

REMATCH_PATIENCE = timedelta(seconds=60)


def seat_person(sitting: Sitting, player: str, name: str | None) -> None:
    sitting.seats.append(Seat(name or names.nameless([seat.name for seat in sitting.seats]), player))
    sitting.expect_host()


def seat_bot(sitting: Sitting) -> None:
    if sitting.item.game == GameKind.DEATHROLL:
        sitting.seats.append(Seat("Grix", bot=Temperament.GREEDY))
        return
    free = [name for name in CAST if not any(seat.bot and seat.name == name for seat in sitting.seats)]
    name = free[sitting.die(len(free)) - 1]
    sitting.seats.append(Seat(name, bot=CAST[name]))


def unseat(sitting: Sitting, places: list[int], forced: Forced | None = None) -> None:
    """Before the start a seat is freed. After it the row stays, with its chips."""
    if sitting.match is None:
        _free(sitting, places)
        return
    before = sitting.match
    for place in places:
        sitting.seats[place].left = True
        if LEAVE in sitting.match.allowed(place):
            sitting.play(place, LEAVE, forced)
        else:
            sitting.note()
    if before.over:
        settle_rematch(sitting)
    elif sitting.match.over or any(map(before.is_up, places)):
        # A leaver from the queue restarts nobody's countdown.
        sitting.carry_on()


def want_rematch(sitting: Sitting, places: list[int]) -> None:
    for place in places:
        sitting.seats[place].wants_rematch = True
    sitting.note()
    # Between two there is nobody to go on with, so nobody is hurried.
    if sitting.item.clock_until is None and sitting.item.game == GameKind.DEUCES:
        sitting.set_clock(REMATCH_PATIENCE)
    settle_rematch(sitting)


def settle_rematch(sitting: Sitting, *, time_is_up: bool = False) -> None:
    """Once all have answered, those who want it play again. DEUCE$ by link goes through the lobby, for latecomers."""
    willing = [seat for seat in sitting.people if seat.wants_rematch]
    if not willing:
        sitting.set_clock(None)
    if not willing or not (time_is_up or len(willing) == len(sitting.people)):
        return
    staying = [seat for seat in sitting.seats if not seat.left and (seat.bot or seat.wants_rematch)]
    everybody = len(staying) == len(sitting.seats)
    sitting.seats[:] = staying
    for seat in staying:
        seat.missed, seat.wants_rematch = 0, False
    sitting.set_clock(None)
    if everybody and (sitting.item.game == GameKind.DEATHROLL or not sitting.shared):
        sitting.start()
    else:
        sitting.match = None
        sitting.expect_host()
        sitting.note()


def _free(sitting: Sitting, places: list[int]) -> None:
    host = sitting.host
    sitting.seats[:] = [seat for place, seat in enumerate(sitting.seats) if place not in places]
    sitting.item.closed = not sitting.people
    if sitting.host != host:
        sitting.expect_host()
    sitting.note()
