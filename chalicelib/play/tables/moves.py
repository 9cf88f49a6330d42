"""Joining, and every move that a seat makes."""

from chalicelib.accounts.tokens import Caller
from chalicelib.play.errors import NotAllowedError, StaleVersionError
from chalicelib.play.house import House
from chalicelib.play.tables import names, options, seating
from chalicelib.play.tables.options import TableMove
from chalicelib.play.tables.sight import Sight
from chalicelib.play.tables.sitting import Sitting
from chalicelib.play.tables.visits import Visit, visit

KEPT_LEAVERS = 4


def join(house: House, caller: Caller, table_id: str, typed: str | None) -> Sight:
    """A caller who is seated gets a further seat only by bringing a new name: somebody else on the same device."""
    name = names.tidy(typed)

    def act(guest: Visit) -> None:
        sitting = guest.sitting
        if any(name is None or names.same(name, sitting.seats[place].name) for place in guest.seats):
            return
        if (reason := options.why_no_seat(sitting)) is not None:
            raise NotAllowedError(reason)
        seating.seat_person(sitting, caller.id, name or names.tidy(guest.player.name))
        sitting.note()

    return visit(house, caller, table_id, act)


def move(
    house: House, caller: Caller, table_id: str, made: TableMove, version: int | None = None, seat: int | None = None
) -> Sight:
    """Without `seat`, it is for whichever of the caller's seats may make it. They all leave, or ask for a rematch."""

    def act(guest: Visit) -> None:
        sitting = guest.sitting
        if is_repeat(guest, made, version, seat):
            return
        check_version(sitting, version)
        own = [place for place in guest.seats if seat in (None, place)]
        if guest.seats and not own:
            raise NotAllowedError(f"Seat {seat} is not yours.")
        able = [place for place in own if made in options.allowed_at(sitting, place)]
        if not able:
            raise NotAllowedError(options.why_not(sitting, made, seated=bool(own)))
        remember(guest, able[0], made)
        _make(sitting, made, able)

    return visit(house, caller, table_id, act, version)


def is_repeat(guest: Visit, made: str, version: int | None, seat: int | None = None) -> bool:
    """The same seat's last move at the same version."""
    if made == TableMove.LEAVE and (guest.player.id, version) in guest.sitting.item.unseated:
        return True
    return any(
        (taken.player, taken.last_move, taken.last_version) == (guest.player.id, made, version)
        and seat in (None, place)
        for place, taken in enumerate(guest.sitting.seats)
    )


def check_version(sitting: Sitting, version: int | None) -> None:
    if version not in (None, present := sitting.item.version):
        raise StaleVersionError(f"The table is at version {present}. Look at it as it stands, and move from there.")


def remember(guest: Visit, place: int, made: str) -> None:
    item, seat = guest.sitting.item, guest.sitting.seats[place]
    seat.last_move, seat.last_version = made, item.version
    for own in guest.seats:
        guest.sitting.seats[own].missed = 0
    if made == TableMove.LEAVE:
        item.unseated = [*item.unseated, (guest.player.id, item.version)][-KEPT_LEAVERS:]


def _make(sitting: Sitting, made: TableMove, places: list[int]) -> None:
    if made is TableMove.START:
        sitting.start()
    elif made is TableMove.ADD_BOT:
        seating.seat_bot(sitting)
        sitting.expect_host()
        sitting.note()
    elif made is TableMove.LEAVE:
        seating.unseat(sitting, places)
    elif made is TableMove.REMATCH:
        seating.want_rematch(sitting, places)
    else:
        sitting.play(places[0], made)
        sitting.carry_on()
